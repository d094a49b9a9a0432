/** What a transport implements to add a kind of broker. Applications do not use this package. */
@NullMarked
package io.warrenmq.client.spi;

import org.jspecify.annotations.NullMarked;
