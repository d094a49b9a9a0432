/** Tests only. Maven warns of a module without any source. */
package io.warrenmq.conformance;
