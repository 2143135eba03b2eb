package dev.headroom.importer.fit;

import static java.util.Comparator.comparing;

import dev.headroom.importer.fit.DraftType.Part;
import dev.headroom.importer.privacy.LiteralFilter;
import dev.headroom.importer.traffic.LoggedTransaction;
import dev.headroom.importer.traffic.TypeSamples;
import dev.headroom.sql.Mention;
import dev.headroom.sql.Syntax;
import dev.headroom.sql.literal.Literal;
import dev.headroom.statementlog.EngineLogs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes the steps of one type: constants stay in the SQL, and other values become parameters. */
public final class TypeModel {
  /** An earlier statement's column would take the place of a loop's parameter of the same name. */
  private static final String IN_LOOP = "each_";

  private final TypeLayout layout;
  private final Syntax syntax;
  private final LiteralFilter filter;
  private final UniqueNames names = new UniqueNames("");
  private final ParameterFit parameters;
  private final ConstantFit constants;
  private final List<DraftVariable> outer = new ArrayList<>();

  public TypeModel(TypeLayout layout, EngineLogs engine, LiteralFilter filter) {
    this.layout = layout;
    this.syntax = engine.syntax();
    this.filter = filter;
    TimeFit times = new TimeFit(layout.sample().get(layout.sample().size() - 1).millis());
    this.parameters = new ParameterFit(names, engine, filter, times);
    this.constants = new ConstantFit(syntax, filter, times);
  }

  public DraftType draft(UniqueNames types, TypeSamples.Type type) {
    // A variable's source depends on all its uses, so loops are finished last.
    List<Supplier<List<Part>>> sections = new ArrayList<>();
    for (TypeLayout.Section section : layout.sections()) {
      boolean loops = !section.rounds().isEmpty();
      List<DraftVariable> inner = loops ? new ArrayList<>() : outer;
      List<Part> body =
          section.statements().stream().flatMap(step -> steps(step, inner).stream()).toList();
      sections.add(() -> loops ? List.of(parameters.loop(section.rounds(), inner, body)) : body);
    }
    parameters.declare(outer);
    List<Part> steps = sections.stream().flatMap(section -> section.get().stream()).toList();
    List<LoggedTransaction.Call> calls =
        layout.sample().stream().flatMap(each -> each.calls().stream()).toList();
    return new DraftType(
        types.take(name()),
        type.count,
        type.statements,
        2 * calls.stream().filter(LoggedTransaction.Call::prepared).count() >= calls.size(),
        layout.sample().get(0).ending(),
        parameters.outer(),
        steps);
  }

  /** A type is named after its first change, or else after its first statement. */
  private String name() {
    TypeLayout.Sampled main =
        layout.sections().stream()
            .flatMap(section -> section.statements().stream())
            .min(comparing(step -> step.shape().reads()))
            .orElseThrow();
    Optional<Mention> first =
        Mention.in(main.statement().words()).stream().min(comparing(Mention::kind));
    if (main.shape().reads() && first.isPresent() && first.get().kind() != Mention.Kind.TABLE) {
      return "call-" + UniqueNames.plain(first.get().name(), "routine");
    }
    String table =
        first.filter(each -> each.kind() == Mention.Kind.TABLE).map(Mention::name).orElse("");
    return main.statement().verb()
        + "-"
        + UniqueNames.plain(table, "rows").replaceFirst("[\\d_]+$", "");
  }

  private List<Part> steps(TypeLayout.Sampled step, List<DraftVariable> scope) {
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
    UnaryOperator<String> sql = digits -> SqlText.fill(step.shape().text(), digits, values, syntax);
    if (table == null || table.isConstant()) {
      String suffix = table == null ? "" : table.present().get(0).text();
      return List.of(new DraftType.Send(sql.apply(suffix)));
    }
    String test = ":" + variable(table, scope).name + " = ";
    return table.present().stream()
        .map(Literal::text)
        .distinct()
        .sorted(comparing(Integer::valueOf))
        .<Part>map(suffix -> new DraftType.When(test + Integer.parseInt(suffix), sql.apply(suffix)))
        .toList();
  }

  private DraftVariable variable(Slot slot, List<DraftVariable> scope) {
    List<DraftVariable> visible = Stream.concat(outer.stream(), scope.stream()).distinct().toList();
    boolean ofTable = slot.form() == Literal.Form.SUFFIX;
    DraftVariable.Derivation from = null;
    for (DraftVariable earlier : visible) {
      Relation found =
          (earlier.slot().form() == Literal.Form.SUFFIX) == ofTable
              ? Relation.between(earlier.slot(), slot, filter.keepsAll()).orElse(null)
              : null;
      if (found instanceof Relation.Same) {
        earlier.add(slot);
        return earlier;
      }
      if (found != null && from == null && earlier.isNumber() && !ofTable) {
        from = new DraftVariable.Derivation(earlier, found);
      }
    }
    boolean steady = slot.isSteady() && (from == null || outer.contains(from.earlier()));
    String name =
        names.take((steady ? "" : IN_LOOP) + UniqueNames.plain(slot.use().column(), "value"));
    DraftVariable variable = new DraftVariable(name, steady ? slot.firstRounds() : slot, from);
    (steady ? outer : scope).add(variable);
    return variable;
  }
}
