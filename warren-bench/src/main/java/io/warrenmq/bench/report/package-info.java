/** Figures as text, TSV, Markdown and SVG. */
@NullMarked
package io.warrenmq.bench.report;

import org.jspecify.annotations.NullMarked;
