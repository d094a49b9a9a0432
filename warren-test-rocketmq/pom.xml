<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warrenmq</groupId>
    <artifactId>warren-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>warren-test-rocketmq</artifactId>
  <name>Warren test RocketMQ</name>
  <description>A real RocketMQ name server and broker for tests and benchmarks. Not published.</description>

  <properties>
    <module.name>io.warrenmq.peers.rocketmq</module.name>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- The servers run on the Netty that RocketMQ is released with. -->
    <netty.version>4.1.130.Final</netty.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- Maven warns of the POMs of the versions that RocketMQ asks for. -->
      <dependency>
        <groupId>org.javassist</groupId>
        <artifactId>javassist</artifactId>
        <version>3.33.0-GA</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.warrenmq</groupId>
      <artifactId>warren-test-peers</artifactId>
      <version>${project.version}</version>
    </dependency>

    <!-- Provided, so that they reach the servers' class path and no test's. -->
    <dependency>
      <groupId>org.apache.rocketmq</groupId>
      <artifactId>rocketmq-broker</artifactId>
      <version>${rocketmq.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.rocketmq</groupId>
      <artifactId>rocketmq-namesrv</artifactId>
      <version>${rocketmq.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>compile</includeScope>
              <excludeGroupIds>io.warrenmq</excludeGroupIds>
              <outputFile>${project.build.outputDirectory}/io/warrenmq/peers/rocketmq/servers.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
