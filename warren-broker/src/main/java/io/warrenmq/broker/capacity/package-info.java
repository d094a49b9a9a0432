/** What the broker may use: its limits, its memory budget and the alarms that block publishers. */
@NullMarked
package io.warrenmq.broker.capacity;

import org.jspecify.annotations.NullMarked;
