package dev.headroom.config.custom;

import dev.headroom.config.model.CustomPlan.Pgbench;
import dev.headroom.config.model.custom.Instruction;
import dev.headroom.config.model.custom.Param;
import dev.headroom.config.model.custom.Sql;
import dev.headroom.config.yaml.Node;
import dev.headroom.config.yaml.Problems;
import dev.headroom.sql.PgbenchScanner;
import dev.headroom.sql.Statement;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.parse.ResultColumns;
import dev.headroom.text.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the variables through the scripts of pgbench, which share them from one run to the next.
 */
final class PgbenchReview {
  private record Use(String name, Node.Place place) {}

  private final Problems problems;
  private final List<Script> scripts = new ArrayList<>();

  PgbenchReview(Problems problems) {
    this.problems = problems;
  }

  Pgbench review(
      String transaction, List<Instruction> steps, Map<String, Param> params, boolean prepared) {
    Script script = new Script(transaction, params, prepared);
    scripts.add(script);
    script.follow(steps, new HashSet<>());
    if (script.begun != null) {
      problems.add(script.begun, "this transaction is never ended; add COMMIT");
    }
    return new Pgbench(script.inherited);
  }

  /** Once all have been reviewed. */
  void finish() {
    for (Script script : scripts) {
      for (Use use : script.undefined) {
        if (scripts.stream().noneMatch(other -> other != script && other.maySet(use.name()))) {
          problems.add(
              use.place(),
              ":%s is not defined in %s; %s"
                  .formatted(
                      use.name(),
                      script.transaction,
                      Spelling.nearest(use.name(), script.known)
                          .map(near -> "did you mean :" + near + "?")
                          .orElse("\\set it first, or give it under params as you would with -D")));
        }
      }
    }
  }

  private final class Script {
    final String transaction;
    final Map<String, Param> params;
    final boolean prepared;
    final Set<String> known = new TreeSet<>(Pgbench.SEEDS);
    final Set<String> set = new HashSet<>();
    final List<Predicate<String>> captured = new ArrayList<>();
    final Set<String> inherited = new TreeSet<>();
    final List<Use> undefined = new ArrayList<>();
    Node.@Nullable Place begun;

    Script(String transaction, Map<String, Param> params, boolean prepared) {
      this.transaction = transaction;
      this.params = params;
      this.prepared = prepared;
      known.addAll(List.of(Pgbench.SCALE, Pgbench.CLIENT));
      known.addAll(params.keySet());
      params.values().forEach(param -> compute(param, Set.of()));
    }

    boolean maySet(String name) {
      return set.contains(name) || captured.stream().anyMatch(gives -> gives.test(name));
    }

    /** {@code certain} tells the variables that are set on every way to here. */
    void follow(List<Instruction> steps, Set<String> certain) {
      for (Instruction step : steps) {
        if (step instanceof Instruction.Draw draw) {
          draw.params()
              .forEach(
                  (name, param) -> {
                    compute(param, certain);
                    Stream.of(known, set, certain)
                        .forEach(names -> names.add(Pgbench.variable(name, params)));
                  });
        } else if (step instanceof Instruction.If branch) {
          read(branch.test(), certain);
          Set<String> then = new HashSet<>(certain);
          follow(branch.then(), then);
          follow(branch.otherwise(), certain);
          certain.retainAll(then);
        } else if (step instanceof Instruction.Pause pause) {
          read(pause.length(), certain);
        } else if (step instanceof Instruction.Pipeline pipeline) {
          follow(pipeline.body(), certain);
        } else if (step instanceof Instruction.Paste paste) {
          send(paste, certain);
        }
      }
    }

    private void send(Instruction.Paste paste, Set<String> certain) {
      List<Statement> statements = new ArrayList<>();
      for (Sql sql : paste.statements()) {
        Statement statement = Statement.whole(sql.text(), Syntax.PGBENCH);
        statements.add(statement);
        send(sql, statement, certain);
      }
      for (Statement each :
          paste.capture() == Instruction.Capture.NONE ? List.<Statement>of() : statements) {
        captured.add(
            name ->
                name.startsWith(paste.prefix())
                    && ResultColumns.mayInclude(
                        each, name.substring(paste.prefix().length()).toLowerCase(Locale.ROOT)));
      }
      if (paste.capture() == Instruction.Capture.GSET) {
        ResultColumns.certain(statements.get(statements.size() - 1))
            .forEach(column -> certain.add(paste.prefix() + column));
      }
    }

    private void send(Sql sql, Statement statement, Set<String> certain) {
      statement
          .parameters()
          .forEach(
              each ->
                  use(
                      Pgbench.variable(each.written(), params),
                      SqlFiles.place(sql, each.line()),
                      certain));
      List<String> pasted = new ArrayList<>(PgbenchScanner.variables(statement));
      statement.parameters().forEach(each -> pasted.remove(each.written()));
      for (String written : pasted) {
        String name = Pgbench.variable(written, params);
        if (!certain.contains(name)) {
          inherited.add(name);
        }
        if (prepared && (known.contains(name) || certain.contains(name))) {
          problems.add(
              SqlFiles.place(sql, 0),
              ":"
                  + written
                  + " is in quotes or in a name, where it cannot be bound; use `protocol: simple`");
        }
      }
      if (statement.control() != Statement.Control.NONE) {
        begun = statement.control() == Statement.Control.BEGINS ? SqlFiles.place(sql, 0) : null;
      }
    }

    private void compute(Param param, Set<String> certain) {
      if (param instanceof Param.Computed computed) {
        read(computed.expression(), certain);
      }
    }

    private void read(Sql expression, Set<String> certain) {
      ExpressionReview.variables(expression, name -> Pgbench.variable(name, params), problems)
          .forEach(name -> use(name, SqlFiles.place(expression, 0), certain));
    }

    private void use(String name, Node.Place place, Set<String> certain) {
      if (!certain.contains(name)) {
        inherited.add(name);
        if (!known.contains(name) && !maySet(name)) {
          undefined.add(new Use(name, place));
        }
      }
    }
  }
}
