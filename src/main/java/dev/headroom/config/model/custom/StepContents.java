package dev.headroom.config.model.custom;

import java.util.ArrayList;
import java.util.List;

/** What steps hold, also in their branches and loops, in the order written. */
public final class StepContents {
  public final List<Sql> sql = new ArrayList<>();
  public final List<Sql> params = new ArrayList<>();
  public boolean hasPipeline;

  /** Results hold its digest, so its lines must never change. Names do not count. */
  private final List<String> outline = new ArrayList<>();

  public StepContents(List<Instruction> steps) {
    steps.forEach(this::add);
  }

  public String digest() {
    return Sql.digest(outline.stream().map(line -> new Sql(line, "", 0)).toList());
  }

  private void add(Instruction step) {
    if (step instanceof Instruction.Send send) {
      sql.add(send.sql());
      outline.add(send.sql().text());
      if (send.rows() != null) {
        outline.add("rows " + send.rows().least() + " " + send.rows().most());
      }
    } else if (step instanceof Instruction.Draw draw) {
      params.addAll(draw.params().values());
      // The generators themselves are among the saved settings.
      outline.add("params");
    } else if (step instanceof Instruction.If branch) {
      block("if " + branch.test().text(), branch.then());
      block("else", branch.otherwise());
    } else if (step instanceof Instruction.ForEach loop) {
      block("for-each " + loop.over().text(), loop.body());
    } else if (step instanceof Instruction.Repeat loop) {
      block("repeat " + loop.times().text(), loop.body());
    } else if (step instanceof Instruction.Pause pause) {
      outline.add("pause " + pause.length().text());
    } else if (step instanceof Instruction.Rollback) {
      outline.add("rollback");
    } else if (step instanceof Instruction.Paste paste) {
      sql.addAll(paste.statements());
    } else {
      hasPipeline = true;
      ((Instruction.Pipeline) step).body().forEach(this::add);
    }
  }

  private void block(String head, List<Instruction> body) {
    outline.add(head);
    body.forEach(this::add);
    outline.add("end");
  }
}
