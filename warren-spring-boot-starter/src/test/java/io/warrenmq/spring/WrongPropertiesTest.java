package io.warrenmq.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundleKey;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.ssl.SslOptions;
import org.springframework.boot.ssl.SslStoreBundle;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class WrongPropertiesTest {
  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void aMisspeltPropertyIsNamedWithoutItsValue(CapturedOutput output) {
    assertThatThrownBy(() ->
        SpringApplication.run(
            AutoConfigurationTest.Plain.class,
            "--warren.uri=embedded:temp",
            "--warren.pasword=carrots"));

    assertThat(output).contains("warren.pasword").doesNotContain("carrots");
  }

  @Test
  void theOptionsOfAnSslBundleAreRefusedRatherThanIgnored() {
    SslBundle strict =
        SslBundle.of(
            SslStoreBundle.NONE, SslBundleKey.NONE, SslOptions.of(null, new String[] {"TLSv1.3"}));
    Contexts.with()
        .withBean(SslBundles.class, () -> new DefaultSslBundleRegistry("strict", strict))
        .withPropertyValues("warren.ssl-bundle=strict")
        .run(context ->
            assertThat(context).getFailure().hasMessageContainingAll("'strict'", "protocols"));
  }
}
