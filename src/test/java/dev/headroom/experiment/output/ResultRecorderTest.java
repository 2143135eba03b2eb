package dev.headroom.experiment.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.config.model.Plan;
import dev.headroom.config.section.Plans;
import dev.headroom.loadmodel.ClosedLoop;
import dev.headroom.result.Cutoff;
import dev.headroom.result.Result;
import dev.headroom.result.Samples;
import dev.headroom.store.ResultFolder;
import dev.headroom.workload.tpcc.TpccWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultRecorderTest {
  @TempDir Path directory;

  private static ResultRecorder begin(ResultFolder folder) {
    Plan plan = Plans.with();
    return new ResultRecorder(
        folder, ResultRecorder.blank(plan, new TpccWorkload(Plans.tpcc(plan), 1), false));
  }

  private static void add(ResultRecorder recorder, int users) {
    recorder
        .of(0, 1)
        .add(Samples.step(users, 10).build(), false, Cutoff.atLeast(ClosedLoop.USERS, users));
  }

  @Test
  void aShortRunIsWholeInResultJsonAfterEveryStep() {
    try (ResultFolder folder = ResultFolder.create(directory)) {
      ResultRecorder recorder = begin(folder);
      for (int users = 1; users <= 20; users++) {
        add(recorder, users);
        assertThat(directory.resolve("changes.jsonl")).doesNotExist();
        assertThat(ResultFolder.read(directory)).isEqualTo(recorder.result());
      }
    }
  }

  @Test
  void aViewThatCannotBeReplacedCostsNoStep() throws IOException {
    try (ResultFolder folder = ResultFolder.create(directory)) {
      ResultRecorder recorder = begin(folder);
      Path view = directory.resolve("steps.csv");
      Files.delete(view);
      Files.createDirectory(view);
      add(recorder, 1);
      assertThat(recorder.staleViews()).containsExactly("steps.csv");
      assertThat(ResultFolder.read(directory).backends().get(0).steps()).hasSize(1);

      Files.delete(view);
      add(recorder, 2);
      assertThat(recorder.staleViews()).isEmpty();
      assertThat(Files.readAllLines(view)).hasSize(3);
    }
  }

  @Test
  void aLongRunSeldomRewritesItsHistoryAndLosesNothingToAKill() throws IOException {
    Path changes = directory.resolve("changes.jsonl");
    Result expected;
    try (ResultFolder folder = ResultFolder.create(directory)) {
      ResultRecorder recorder = begin(folder);
      int lateRewrites = 0;
      for (int users = 1; users <= 600 || !Files.exists(changes); users++) {
        add(recorder, users);
        lateRewrites += users > 300 && !Files.exists(changes) ? 1 : 0;
      }
      assertThat(lateRewrites).isBetween(1, 8);
      expected = recorder.result();
    }
    String appended = Files.readString(changes);
    Files.writeString(changes, appended + "{\"position\":0,\"af");
    assertThat(ResultFolder.read(directory)).isEqualTo(expected);

    try (ResultFolder folder = ResultFolder.reopen(directory)) {
      assertThat(new ResultRecorder(folder, ResultFolder.read(directory)).result())
          .isEqualTo(expected);
    }
    assertThat(changes).doesNotExist();

    // A kill between rewriting result.json and removing the changes that it now holds.
    Files.writeString(changes, appended);
    assertThat(ResultFolder.read(directory)).isEqualTo(expected);

    Files.writeString(changes, appended.replaceFirst("\"position\":0", "\"position\":7"));
    assertThatThrownBy(() -> ResultFolder.read(directory))
        .hasMessageContaining("changes.jsonl is damaged");
  }
}
