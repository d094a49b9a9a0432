package io.warrenmq.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.http.client.Client;
import com.rabbitmq.http.client.ClientParameters;
import com.rabbitmq.http.client.GetAckMode;
import com.rabbitmq.http.client.GetEncoding;
import com.rabbitmq.http.client.HttpClientException;
import com.rabbitmq.http.client.domain.BindingInfo;
import com.rabbitmq.http.client.domain.ChannelInfo;
import com.rabbitmq.http.client.domain.ConnectionInfo;
import com.rabbitmq.http.client.domain.ConsumerDetails;
import com.rabbitmq.http.client.domain.ExchangeInfo;
import com.rabbitmq.http.client.domain.InboundMessage;
import com.rabbitmq.http.client.domain.OutboundMessage;
import com.rabbitmq.http.client.domain.OverviewResponse;
import com.rabbitmq.http.client.domain.Page;
import com.rabbitmq.http.client.domain.PolicyInfo;
import com.rabbitmq.http.client.domain.QueryParameters;
import com.rabbitmq.http.client.domain.QueueInfo;
import com.rabbitmq.http.client.domain.UserPermissions;
import com.rabbitmq.http.client.domain.VhostInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** RabbitMQ's own Java client of the HTTP API, against both brokers. */
@ParameterizedClass
@EnumSource(Site.Kind.class)
class HttpClientTest {
  @AutoClose private final Site site;
  private final Client client;
  private final String host;

  HttpClientTest(Site.Kind kind) throws Exception {
    site = kind.open();
    host = site.host();
    client =
        new Client(
            new ClientParameters().url(site.url() + "/api/").username("guest").password("guest"));
  }

  @Test
  void tellsOfTheBrokerAndItsHealth() throws Exception {
    OverviewResponse overview = client.getOverview();
    assertThat(overview.getServerVersion()).isEqualTo("4.2.5");
    assertThat(client.getNode(overview.getNode()).isRunning()).isTrue();
    assertThat(client.whoAmI().getTags()).containsExactly("administrator");
    assertThat(client.getVhosts()).extracting(VhostInfo::getName).contains("/", host);
    client.healthCheckClusterAlarms();
    client.healthCheckPortListener(site.port());
    assertThatThrownBy(() -> client.healthCheckPortListener(1)).hasMessageContaining("503");
  }

  @Test
  void managesVirtualHostsUsersAndPermissions() throws Exception {
    String name = host + "/a b";
    client.createVhost(name);
    client.createUser(name, "carrots".toCharArray(), List.of("monitoring"));
    client.updatePermissions(host, name, new UserPermissions(".*", "", "^mine"));

    assertThat(client.getUser(name).getTags()).containsExactly("monitoring");
    assertThat(client.getPermissions(host, name).getConfigure()).isEqualTo("^mine");
    assertThat(client.getPermissionsIn(name))
        .extracting(UserPermissions::getUser)
        .containsExactly("guest");
    try (Connection connection = site.connectAs(name, "carrots")) {
      connection.createChannel().queueDeclare("mine", true, false, false, null);
      assertThatThrownBy(
              () -> connection.createChannel().queueDeclare("other", true, false, false, null))
          .rootCause()
          .hasMessageContaining("ACCESS_REFUSED");
    }

    client.clearPermissions(host, name);
    assertThat(client.getPermissionsOf(name)).isEmpty();
    client.deleteUser(name);
    client.deleteVhost(name);
    assertThat(client.getUser(name)).isNull();
    assertThat(client.getVhost(name)).isNull();
  }

  @Test
  void declaresBindsAndDeletes() {
    client.declareExchange(host, "orders", new ExchangeInfo("topic", true, false));
    client.declareExchange(host, "audit", new ExchangeInfo("fanout", true, false));
    client.declareQueue(host, "mail", new QueueInfo(true, false, false, Map.of("x-max-length", 5)));
    client.bindQueue(host, "mail", "orders", "order.*");
    client.bindExchange(host, "audit", "orders", "#");

    assertThat(client.getExchange(host, "orders").getType()).isEqualTo("topic");
    assertThat(client.getQueue(host, "mail").getArguments()).containsEntry("x-max-length", 5);
    assertThat(client.getQueueBindings(host, "mail"))
        .extracting(BindingInfo::getSource, BindingInfo::getRoutingKey)
        .containsExactlyInAnyOrder(tuple("", "mail"), tuple("orders", "order.*"));
    assertThat(client.getBindingsBySource(host, "orders"))
        .extracting(BindingInfo::getDestination)
        .containsExactlyInAnyOrder("mail", "audit");
    assertThatThrownBy(() -> client.declareQueue(host, "mail", new QueueInfo(true, false, false)))
        .isInstanceOfSatisfying(
            HttpClientException.class, refusal -> assertThat(refusal.status()).isEqualTo(400));

    client.unbindQueue(host, "mail", "orders", "order.*");
    client.unbindExchange(host, "audit", "orders", "#");
    assertThat(client.getBindingsBySource(host, "orders")).isEmpty();
    client.deleteQueue(host, "mail");
    client.deleteExchange(host, "orders");
    assertThat(client.getQueue(host, "mail")).isNull();
    assertThat(client.getExchange(host, "orders")).isNull();
  }

  @Test
  void publishesGetsAndPurges() {
    declare("q", Map.of());
    assertThat(
            client.publish(
                host,
                "amq.default",
                "q",
                new OutboundMessage().payload("grüß").properties(Map.of("message_id", "1"))))
        .isTrue();
    assertThat(
            client.publish(host, "amq.default", "nowhere", new OutboundMessage().payload("lost")))
        .isFalse();
    publish("q", "second", "third");

    assertThat(client.get(host, "q", 2, GetAckMode.NACK_REQUEUE_TRUE, GetEncoding.AUTO))
        .extracting(InboundMessage::getPayload)
        .containsExactly("grüß", "second");
    InboundMessage first =
        client.get(host, "q", 1, GetAckMode.ACK_REQUEUE_FALSE, GetEncoding.BASE64).getFirst();
    assertThat(first.getPayload()).isEqualTo("Z3LDvMOf");
    assertThat(first.getProperties()).containsEntry("message_id", "1");
    assertThat(first.isRedelivered()).isTrue();

    client.purgeQueue(host, "q");
    assertThat(take("q")).isEmpty();
  }

  @Test
  void pagesAndSearchesQueues() {
    IntStream.range(10, 35).forEach(n -> declare(host + n, Map.of()));

    Page<QueueInfo> page =
        client.getQueues(
            host,
            new QueryParameters().name(host + "[12]", true).pagination().pageSize(15).query());

    assertThat(page.getItemsAsList())
        .hasSize(15)
        .first()
        .extracting(QueueInfo::getName)
        .isEqualTo(host + 10);
    assertThat(List.of(page.getFilteredCount(), page.getTotalCount(), page.getPageCount()))
        .containsExactly(20, 25, 2);
  }

  @Test
  void listsAndClosesConnections() throws Exception {
    declare("q", Map.of());
    Connection connection = site.connect();
    Channel channel = connection.createChannel();
    channel.basicQos(7);
    channel.basicConsume("q", false, "reader", (_, _) -> {}, _ -> {});

    // RabbitMQ gathers these in the background.
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(() -> {
          assertThat(client.getConsumers(host))
              .extracting(ConsumerDetails::getConsumerTag, ConsumerDetails::getPrefetchCount)
              .containsExactly(tuple("reader", 7));
          assertThat(client.getChannels())
              .filteredOn(it -> host.equals(it.getVhost()))
              .extracting(ChannelInfo::getUser)
              .containsExactly("guest");
          assertThat(connections()).hasSize(1);
        });
    client.closeConnection(connections().getFirst().getName(), "enough");

    await().until(() -> !connection.isOpen());
    assertThat(connection.getCloseReason()).hasMessageContaining("CONNECTION_FORCED - enough");
  }

  private List<ConnectionInfo> connections() {
    return client.getConnections().stream().filter(it -> host.equals(it.getVhost())).toList();
  }

  @Test
  void aPolicyActsOnExistingQueuesAndTheLowerLimitWins() {
    declare("plain", Map.of());
    declare("tight", Map.of("x-max-length", 1));
    declare("loose", Map.of("x-max-length", 9));
    client.declarePolicy(host, "low", new PolicyInfo(".*", 0, "queues", Map.of("max-length", 3)));
    client.declarePolicy(host, "high", new PolicyInfo(".*", 5, "queues", Map.of("max-length", 2)));

    assertThat(client.getPolicies(host))
        .extracting(PolicyInfo::getName)
        .containsExactlyInAnyOrder("low", "high");
    awaitKept("plain", "c", "d");
    awaitKept("tight", "d");
    awaitKept("loose", "c", "d");

    client.deletePolicy(host, "high");
    awaitKept("plain", "b", "c", "d");
  }

  @Test
  void anArgumentWinsOverAPolicyThatNamesAnExchange() {
    declare("by-policy", Map.of());
    declare("by-argument", Map.of());
    client.bindQueue(host, "by-policy", "amq.fanout", "");
    client.bindQueue(host, "by-argument", "amq.topic", "#");
    client.declareExchange(host, "plain", new ExchangeInfo("direct", true, false));
    client.declareExchange(
        host,
        "own",
        new ExchangeInfo("direct", true, false, false, Map.of("alternate-exchange", "amq.topic")));
    client.declarePolicy(
        host,
        "catch",
        new PolicyInfo(
            "^(plain|own)$", 0, "exchanges", Map.of("alternate-exchange", "amq.fanout")));

    client.publish(host, "plain", "k", new OutboundMessage().payload("1"));
    client.publish(host, "own", "k", new OutboundMessage().payload("2"));

    assertThat(take("by-policy")).containsExactly("1");
    assertThat(take("by-argument")).containsExactly("2");
  }

  private void awaitKept(String queue, String... kept) {
    await()
        .untilAsserted(() -> {
          publish(queue, "a", "b", "c", "d");
          assertThat(take(queue)).containsExactly(kept);
        });
  }

  private void declare(String queue, Map<String, Object> arguments) {
    client.declareQueue(host, queue, new QueueInfo(true, false, false, arguments));
  }

  private void publish(String queue, String... bodies) {
    Stream.of(bodies)
        .forEach(body ->
            client.publish(host, "amq.default", queue, new OutboundMessage().payload(body)));
  }

  private List<String> take(String queue) {
    return client.get(host, queue, 100, GetAckMode.ACK_REQUEUE_FALSE, GetEncoding.AUTO).stream()
        .map(InboundMessage::getPayload)
        .toList();
  }
}
