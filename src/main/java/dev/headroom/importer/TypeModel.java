package dev.headroom.importer;

import dev.headroom.log.EngineLogs;
import dev.headroom.sql.Mention;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.literal.Literal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes the steps of one type of transaction: what is constant stays in the SQL, and the rest
 * become parameters.
 */
final class TypeModel {

  /** An earlier statement's column would take the place of a loop's parameter of the same name. */
  private static final String IN_LOOP = "each_";

  private final Layout layout;
  private final Syntax syntax;
  private final Privacy privacy;
  private final Names names = new Names("");
  private final Parameters parameters;
  private final Constants constants;
  private final List<Variable> outer = new ArrayList<>();

  TypeModel(Layout layout, Syntax syntax, EngineLogs engine, Privacy privacy) {
    this.layout = layout;
    this.syntax = syntax;
    this.privacy = privacy;
    TimeFit times = new TimeFit(layout.sample().get(layout.sample().size() - 1).millis());
    this.parameters = new Parameters(names, engine, privacy, times);
    this.constants = new Constants(syntax, privacy, times);
  }

  Draft draft(Names types, long count) {
    // A variable's source depends on all its uses, so loops are finished only after the last
    // statement.
    List<Supplier<List<Draft.Step>>> sections = new ArrayList<>();
    for (Layout.Section section : layout.sections()) {
      List<Variable> inner = section.loops() ? new ArrayList<>() : outer;
      List<Draft.Step> body =
          section.steps().stream().flatMap(step -> steps(step, inner).stream()).toList();
      sections.add(
          () -> section.loops() ? List.of(parameters.loop(section.rounds(), inner, body)) : body);
    }
    parameters.declare(outer);
    List<Draft.Step> steps = sections.stream().flatMap(section -> section.get().stream()).toList();
    List<LoggedTransaction.Call> calls =
        layout.sample().stream().flatMap(each -> each.calls().stream()).toList();
    return new Draft(
        types.take(name()),
        count,
        2 * calls.stream().filter(LoggedTransaction.Call::prepared).count() >= calls.size(),
        layout.sample().get(0).ending(),
        parameters.outer(),
        steps);
  }

  /** After its first change, or else its first statement. */
  private String name() {
    Layout.Step main =
        layout.steps().min(Comparator.comparing(step -> step.shape().reads())).orElseThrow();
    String verb = main.statement().verb();
    return Mention.in(main.statement().words()).stream()
        .min(Comparator.comparing(Mention::kind))
        .map(
            first ->
                first.kind() == Mention.Kind.TABLE
                    ? verb + "-" + Names.plain(first.name(), "rows").replaceFirst("[\\d_]+$", "")
                    : "call-" + Names.plain(first.name(), "routine"))
        .orElse(verb + "-rows");
  }

  private List<Draft.Step> steps(Layout.Step step, List<Variable> scope) {
    List<String> values = new ArrayList<>();
    Slot table = null;
    Slot previous = null;
    for (Slot slot : step.slots()) {
      if (slot.form() == Literal.Form.SUFFIX) {
        table = slot;
      } else {
        values.add(constants.of(slot, previous).orElseGet(() -> ":" + variable(slot, scope).name));
        previous = slot;
      }
    }
    List<String> suffixes =
        table == null
            ? List.of("")
            : table.present().stream()
                .map(Literal::text)
                .distinct()
                .sorted(Comparator.comparingInt(Integer::parseInt))
                .toList();
    if (table == null || suffixes.size() == 1) {
      return List.of(
          new Draft.Send(SqlText.fill(step.shape().text(), suffixes.get(0), values, syntax)));
    }
    String chooser = variable(table, scope).name;
    return suffixes.stream()
        .<Draft.Step>map(
            suffix ->
                new Draft.When(
                    ":" + chooser + " = " + Integer.parseInt(suffix),
                    SqlText.fill(step.shape().text(), suffix, values, syntax)))
        .toList();
  }

  private Variable variable(Slot slot, List<Variable> scope) {
    List<Variable> visible = Stream.concat(outer.stream(), scope.stream()).distinct().toList();
    Variable source = null;
    Relation relation = null;
    for (Variable earlier : visible) {
      Relation found =
          (earlier.slot().form() == Literal.Form.SUFFIX) == (slot.form() == Literal.Form.SUFFIX)
              ? Relation.between(earlier.slot(), slot, privacy.keepsAll()).orElse(null)
              : null;
      if (found instanceof Relation.Same) {
        earlier.add(slot);
        return earlier;
      }
      if (found != null
          && relation == null
          && earlier.isNumber()
          && slot.form() != Literal.Form.SUFFIX) {
        source = earlier;
        relation = found;
      }
    }
    boolean steady = slot.isSteady() && (source == null || outer.contains(source));
    Variable variable =
        new Variable(
            names.take((steady ? "" : IN_LOOP) + Names.plain(slot.use().column(), "value")),
            steady ? slot.firstRounds() : slot,
            relation,
            source);
    (steady ? outer : scope).add(variable);
    return variable;
  }
}
