<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warrenmq</groupId>
    <artifactId>warren-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>warren-embedded</artifactId>
  <name>Warren embedded</name>
  <description>The embedded: URI, which runs Warren's broker inside the client's program.</description>

  <properties>
    <module.name>io.warrenmq.embedded</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.warrenmq</groupId>
      <artifactId>warren-client</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.warrenmq</groupId>
      <artifactId>warren-broker</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
