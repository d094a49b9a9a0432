<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warrenmq</groupId>
    <artifactId>warren-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>warren-spring-trial</artifactId>
  <packaging>pom</packaging>
  <name>Warren's trial on Spring Boot</name>
  <description>One set of tests, run under each Spring Boot's own parent and versions. Not published.</description>

  <modules>
    <module>boot-4</module>
    <module>boot-3</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>
</project>
