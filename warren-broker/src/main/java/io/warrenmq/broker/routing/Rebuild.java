package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.Resource;
import io.warrenmq.broker.store.Disk;
import io.warrenmq.broker.store.Rewrite;
import io.warrenmq.broker.store.Salvage;
import io.warrenmq.broker.store.StoreSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a store that starts out of all that is readable in one that does not. */
public final class Rebuild {
  /** How many messages were saved and lost, and in words what is damaged and what is gone. */
  public record Result(long saved, long lost, List<String> findings) {}

  private Rebuild() {}

  public static Result run(Disk damaged, Disk empty, StoreSettings settings) throws IOException {
    Salvage salvage = new Salvage(damaged);
    List<String> findings = new ArrayList<>(salvage.damage());
    if (salvage.opsLost()) {
      findings.add(
          "some changes are lost without a trace: more messages than are counted may be gone, and"
              + " users, permissions, queues and bindings may be missing or as they were before");
    }
    if (salvage.removalsLost()) {
      findings.add("messages that were acknowledged may be delivered again");
    }
    TopologyRepair topology = new TopologyRepair(salvage.definitions(), findings::add);
    Map<Resource, Long> lost = new LinkedHashMap<>();
    long saved = 0;
    try (Rewrite rewrite = new Rewrite(salvage, empty, settings)) {
      for (long lane : salvage.lanes()) {
        TopologyRepair.Target target = topology.targetOf(lane);
        Rewrite.Copied copied = rewrite.copy(lane, target.lane());
        saved += copied.saved();
        if (copied.lost() > 0) {
          lost.merge(target.queue(), copied.lost(), Long::sum);
        }
      }
      rewrite.finish();
    }
    lost.forEach((queue, count) ->
        findings.add(queue + " lost " + count + (count == 1 ? " message" : " messages")));
    return new Result(saved, lost.values().stream().mapToLong(count -> count).sum(), findings);
  }
}
