package io.warrenmq.client;

import java.util.LinkedHashMap;
import java.util.Map;

/** Changed copies of the maps in immutable values. */
final class Maps {
  private Maps() {}

  static Map<String, Object> with(Map<String, Object> map, String key, Object value) {
    Map<String, Object> copy = new LinkedHashMap<>(map);
    copy.put(key, value);
    return copy;
  }
}
