package dev.headroom.workload.custom.interpreter;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import dev.headroom.config.model.CustomPlan;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.db.dialect.Dialect;
import dev.headroom.sql.Statement;
import dev.headroom.stats.StatementId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the steps of one type of transaction into actions for one engine. */
final class StepCompiler {
  private final List<UserStatement> statements = new ArrayList<>();
  private final List<Action> outermost = new ArrayList<>();
  private final CustomPlan.Transaction plan;
  private final ParamValues.Sources sources;
  private final Dialect dialect;
  private final Language language;

  /** Each variable, with the number of statements that come before its last use. */
  private final Map<String, Integer> lastUses = new HashMap<>();

  /** The statements of the pipeline that is being read, or null. */
  private @Nullable List<Sql.Located> pipeline;

  StepCompiler(CustomPlan.Transaction plan, ParamValues.Sources sources, Dialect dialect) {
    this.plan = plan;
    this.sources = sources;
    this.dialect = dialect;
    this.language =
        plan.pgbench() == null ? new Language.Steps() : new Language.Pgbench(plan.params());
    outermost.addAll(computed(plan.params()));
    plan.steps().forEach(step -> outermost.addAll(actions(step)));
  }

  /** In the order written. */
  List<UserStatement> statements() {
    return statements;
  }

  /** Those that are in no branch or loop, in their order. */
  List<Action> outermost() {
    return outermost;
  }

  private Action block(List<Instruction> steps) {
    return Action.inTurn(steps.stream().flatMap(step -> actions(step).stream()).toList());
  }

  private List<Action> actions(Instruction step) {
    if (step instanceof Instruction.Send send) {
      return Sql.statements(List.of(send.sql()), dialect.syntax()).stream()
          .map(each -> bound(send, each))
          .toList();
    }
    if (step instanceof Instruction.Draw draw) {
      return Stream.concat(drawn(draw.params()).stream(), computed(draw.params()).stream())
          .toList();
    }
    if (step instanceof Instruction.Pipeline all) {
      return pipeline(all);
    }
    return List.of(step instanceof Instruction.Paste paste ? pasted(paste) : control(step));
  }

  private Action control(Instruction step) {
    if (step instanceof Instruction.If branch) {
      Formula test = formula(branch.test());
      Action then = block(branch.then());
      Action otherwise = block(branch.otherwise());
      return attempt -> (test.isTrue(attempt) ? then : otherwise).run(attempt);
    }
    if (step instanceof Instruction.Repeat loop) {
      Formula times = formula(loop.times());
      return Loops.repeat(times, new FailureSite("loop", loop.times().place(0)), body(loop.body()));
    }
    if (step instanceof Instruction.ForEach loop) {
      use(loop.over().text() + ".");
      return Loops.forEach(
          loop.over().text(), new FailureSite("loop", loop.over().place(0)), body(loop.body()));
    }
    if (step instanceof Instruction.Pause pause) {
      Formula length = formula(pause.length());
      return attempt ->
          attempt.connection.pause(
              LongMath.saturatedMultiply(length.whole(attempt), pause.unitNanos()));
    }
    return attempt -> attempt.abandoned = true;
  }

  /** In the next round, any of its statements comes before any of its variables. */
  private Action body(List<Instruction> steps) {
    int before = statements.size();
    Action body = block(steps);
    lastUses.replaceAll((name, position) -> position >= before ? statements.size() : position);
    return body;
  }

  private Optional<Action> drawn(Map<String, Param> params) {
    ParamValues draws = new ParamValues(params, sources);
    return params.values().stream().allMatch(Param.Computed.class::isInstance)
        ? Optional.empty()
        : Optional.of(
            (Assignment)
                attempt -> attempt.values.putAll(draws.next(attempt.random, attempt.user)));
  }

  private List<Action> computed(Map<String, Param> params) {
    List<Action> actions = new ArrayList<>();
    params.forEach(
        (written, param) -> {
          if (param instanceof Param.Computed computed) {
            String name = language.variable(written);
            Formula formula = formula(computed.expression());
            actions.add((Assignment) attempt -> attempt.values.put(name, formula.value(attempt)));
          }
        });
    return actions;
  }

  /** It needs no server. */
  interface Assignment extends Action {}

  private Formula formula(Sql text) {
    Formula formula = new Formula(text, language);
    formula.variables().forEach(this::use);
    return formula;
  }

  private void use(String variable) {
    if (!plan.params().containsKey(variable)) {
      lastUses.put(variable, statements.size());
    }
  }

  private Action bound(Instruction.Send send, Sql.Located source) {
    source.statement().parameters().forEach(parameter -> use(parameter.name()));
    StatementId id = nextId(send.name(), source.statement().verb());
    String name = send.name() == null ? "" : Instruction.variable(send.name());
    // Which they are is known only once the later steps have been read.
    Supplier<StatementOutputs> outputs =
        Suppliers.memoize(
                () ->
                    new StatementOutputs(
                        name,
                        Set.copyOf(
                            Maps.filterValues(lastUses, last -> last >= id.number()).keySet())))
            ::get;
    return add(new BoundStatement(id, source, send.rows(), outputs, plan.prepared(), dialect));
  }

  private Action pasted(Instruction.Paste paste) {
    List<Sql.Located> sql = paste.statements().stream().map(this::whole).toList();
    List<PgbenchTemplate> templates =
        sql.stream()
            .map(each -> new PgbenchTemplate(each.statement(), language, plan.prepared()))
            .toList();
    if (pipeline == null) {
      return add(
          new PgbenchStatement(
              origin(sql.get(sql.size() - 1).statement().verb(), sql.get(0).place(), sql),
              templates,
              paste.capture(),
              column -> language.variable(paste.prefix() + column),
              dialect));
    }
    pipeline.addAll(sql);
    return attempt -> {
      for (PgbenchTemplate template : templates) {
        attempt.script.queued.add(template.fill(attempt.values));
      }
    };
  }

  private Sql.Located whole(Sql sql) {
    return new Sql.Located(Statement.whole(sql.text(), dialect.syntax()), sql.place(0));
  }

  private List<Action> pipeline(Instruction.Pipeline all) {
    List<Sql.Located> inside = new ArrayList<>();
    pipeline = inside;
    Action queue = block(all.body());
    pipeline = null;
    return List.of(
        queue,
        add(
            new PgbenchStatement(
                origin("pipeline", all.end().place(0), inside),
                List.of(),
                Instruction.Capture.NONE,
                UnaryOperator.identity(),
                dialect)));
  }

  private UserStatement.Origin origin(String verb, String place, List<Sql.Located> sql) {
    return new UserStatement.Origin(
        nextId(null, verb), place, sql.stream().map(Sql.Located::statement).toList());
  }

  private StatementId nextId(@Nullable String name, String verb) {
    int number = statements.size() + 1;
    return new StatementId(number, name == null ? verb + "-" + number : name);
  }

  private Action add(UserStatement statement) {
    statements.add(statement);
    return statement;
  }
}
