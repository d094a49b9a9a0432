/** What the client promises on every broker, as tests that each transport runs. */
@NullMarked
package io.warrenmq.contract;

import org.jspecify.annotations.NullMarked;
