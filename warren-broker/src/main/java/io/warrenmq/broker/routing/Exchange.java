package io.warrenmq.broker.routing;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An exchange with the bindings that lead from it. Its virtual host's lock guards it. */
final class Exchange {
  /** Of its definition; 0 if it is built in. */
  final long id;

  final ExchangeDeclaration declaration;
  final Matcher matcher;

  /** Each with the id of its definition, or 0 if it is not durable. */
  final Map<Binding, Long> bindings = new LinkedHashMap<>();

  /** From its argument or its policy. */
  @Nullable String alternate;

  Exchange(long id, ExchangeDeclaration declaration) {
    this.id = id;
    this.declaration = declaration;
    this.matcher = declaration.type().newMatcher();
  }

  String name() {
    return declaration.name();
  }
}
