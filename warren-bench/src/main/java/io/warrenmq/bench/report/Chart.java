package io.warrenmq.bench.report;

import io.warrenmq.bench.run.Figure;
import java.util.List;
import java.util.Locale;

/** Ratios as bars on a logarithmic scale, each with a mark at its goal. */
public final class Chart {
  private static final int WIDTH = 860;
  private static final int LEFT = 250;
  private static final int RIGHT = WIDTH - 60;
  private static final int TOP = 64;
  private static final int STEP = 22;
  private static final double[] TICKS = {0.5, 1, 2, 5, 10, 20, 50, 100};

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  public static String svg(String title, List<Figure> figures) {
    return new Chart().draw(title, figures);
  }

  private String draw(String title, List<Figure> figures) {
    int bottom = TOP + figures.size() * STEP;
    svg.append(
        String.format(
            Locale.ROOT,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>\n",
            WIDTH,
            bottom + 30));
    box(0, 0, WIDTH, bottom + 30, "#ffffff");
    text(16, 24, "font-size='16' font-weight='bold'", title);
    text(
        16,
        44,
        "",
        "Times as good as the peer, on a logarithmic scale. A black mark is the goal; an orange bar falls short of it.");
    for (double tick : TICKS) {
      box(x(tick), TOP - 4, 1, bottom - TOP + 4, tick == 1 ? "#57606a" : "#d8dee4");
      text(
          x(tick),
          bottom + 16,
          "text-anchor='middle'",
          (tick < 1 ? "0.5" : Line.amount(tick, "")) + "x");
    }
    for (int i = 0; i < figures.size(); i++) {
      bar(figures.get(i), TOP + i * STEP);
    }
    return svg.append("</svg>\n").toString();
  }

  private void bar(Figure figure, int y) {
    double end = x(figure.ratio());
    double labelAt = Math.max(end, x(1));
    text(LEFT - 8, y + 13, "text-anchor='end'", figure.name());
    String colour = figure.hasGoal() && !figure.meetsGoal() ? "#e08a1e" : "#2f7fc1";
    box(Math.min(end, x(1)), y + 1, Math.abs(end - x(1)), 15, colour);
    if (figure.hasGoal()) {
      box(x(figure.goal()) - 1, y - 1, 2, 19, "#1f2328");
      labelAt = Math.max(labelAt, x(figure.goal()));
    }
    text(labelAt + 6, y + 13, "", Line.amount(figure.ratio(), "x"));
  }

  /** A ratio beyond the scale stops at its edge. */
  private static double x(double ratio) {
    double share = Math.log(ratio / TICKS[0]) / Math.log(TICKS[TICKS.length - 1] / TICKS[0]);
    return LEFT + Math.clamp(share, 0, 1) * (RIGHT - LEFT);
  }

  private void box(double x, double y, double width, double height, String colour) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>\n",
            x,
            y,
            width,
            height,
            colour));
  }

  private void text(double x, double y, String attributes, String words) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<text x='%.1f' y='%.1f' %s>%s</text>\n",
            x,
            y,
            attributes,
            words.replace("&", "&amp;").replace("<", "&lt;")));
  }
}
