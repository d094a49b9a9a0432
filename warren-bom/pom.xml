<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it sets the versions of Warren's modules and no others. -->
  <groupId>io.warrenmq</groupId>
  <artifactId>warren-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Warren bill of materials</name>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.warrenmq</groupId>
        <artifactId>warren-broker</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.warrenmq</groupId>
        <artifactId>warren-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.warrenmq</groupId>
        <artifactId>warren-embedded</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.warrenmq</groupId>
        <artifactId>warren-rocketmq</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.warrenmq</groupId>
        <artifactId>warren-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.warrenmq</groupId>
        <artifactId>warren-spring-amqp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.warrenmq</groupId>
        <artifactId>warren-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
