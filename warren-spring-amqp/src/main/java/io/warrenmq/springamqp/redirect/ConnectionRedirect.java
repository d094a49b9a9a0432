package io.warrenmq.springamqp.redirect;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultSaslConfig;
import io.warrenmq.broker.Broker;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import org.springframework.amqp.rabbit.connection.AbstractConnectionFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Points every Spring AMQP connection factory bean at one broker, whether Boot or the application
 * made it. Address, login and TLS are replaced. The virtual host stays, and is made on the broker.
 */
public final class ConnectionRedirect implements BeanPostProcessor {
  private final Function<String, Broker> brokerFor;

  /** {@code brokerFor} is given the name of each connection factory bean. */
  public ConnectionRedirect(Function<String, Broker> brokerFor) {
    this.brokerFor = brokerFor;
  }

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof AbstractConnectionFactory spring) {
      Broker broker = brokerFor.apply(name);
      URI uri = broker.uri();
      String[] login = uri.getUserInfo().split(":", 2);
      ConnectionFactory factory = spring.getRabbitConnectionFactory();
      factory.setHost(uri.getHost());
      factory.setPort(uri.getPort());
      factory.setUsername(login[0]);
      factory.setPassword(login[1]);
      factory.setSaslConfig(DefaultSaslConfig.PLAIN);
      factory.setCredentialsRefreshService(null);
      factory.setSocketFactory(null);
      factory.setSslContextFactory(null);
      // A resolver comes before any list of addresses.
      spring.setAddressResolver(() -> List.of(new Address(uri.getHost(), uri.getPort())));
      broker.management().addVirtualHost(factory.getVirtualHost());
    }
    return bean;
  }
}
