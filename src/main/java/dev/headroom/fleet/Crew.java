package dev.headroom.fleet;

import dev.headroom.db.Database;
import dev.headroom.engine.Agent;
import dev.headroom.engine.LocalAgent;
import dev.headroom.engine.Scheduler;
import dev.headroom.engine.Seats;
import dev.headroom.stats.Outcome;
import dev.headroom.workload.Reply;
import dev.headroom.workload.Script;
import dev.headroom.workload.Session;
import dev.headroom.workload.Sessions;
import dev.headroom.workload.Workload;
import java.util.Collections;
import java.util.List;
import java.util.function.LongSupplier;

/** One process's users and open connections, the same in a console and in an agent. */
record Crew(Scheduler scheduler, List<Session> sessions, Runnable disconnect) {

  static Crew open(Workload workload, Job job, long seed, Seats seats, Runnable whileWaiting) {
    Scheduler scheduler = new Scheduler(workload.mix(), seed, seats, job.backend().timeout());
    Script script = workload.script(job.backend().engine());
    if (job.rehearsal()) {
      Session nowhere =
          submission ->
              new Reply(Outcome.COMMITTED, 0, null, false, script.draw(submission).remote());
      return new Crew(scheduler, Collections.nCopies(seats.count(), nowhere), () -> {});
    }
    Sessions sessions =
        Sessions.open(new Database(job.backend()), script, opened -> whileWaiting.run());
    return new Crew(scheduler, sessions.all(), sessions::close);
  }

  /** The clock gives nanoseconds since second 0 began. */
  Agent start(LongSupplier clock) {
    return LocalAgent.start(scheduler, sessions, clock, disconnect);
  }
}
