package io.warrenmq.bench.run;

/**
 * One line of the table.
 *
 * @param peer what Warren is compared with; empty if nothing
 * @param goal the least ratio if there is a peer, else the greatest value; NaN if there is none
 */
public record Figure(
    String name, String unit, double warren, String peer, double peerValue, double goal) {
  /** The unit of rates. With any other unit, less is better. */
  public static final String PER_SECOND = "/s";

  public static Figure of(String name, double value, String unit) {
    return new Figure(name, unit, value, "", Double.NaN, Double.NaN);
  }

  public static Figure rate(String name, double perSecond) {
    return of(name, perSecond, PER_SECOND);
  }

  public Figure named(String other) {
    return new Figure(other, unit, warren, peer, peerValue, goal);
  }

  public Figure atMost(double limit) {
    return new Figure(name, unit, warren, "", Double.NaN, limit);
  }

  public Figure against(String other, double value, double leastRatio) {
    return new Figure(name, unit, warren, other, value, leastRatio);
  }

  /** How many times better Warren is than its peer; NaN without one. */
  public double ratio() {
    return unit.equals(PER_SECOND) ? warren / peerValue : peerValue / warren;
  }

  public boolean hasGoal() {
    return !Double.isNaN(goal);
  }

  public boolean meetsGoal() {
    return peer.isEmpty() ? warren <= goal : Double.isFinite(ratio()) && ratio() >= goal;
  }
}
