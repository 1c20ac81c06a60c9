<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.stemcall</groupId>
    <artifactId>stemcall</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>stemcall-adapter-pulsar</artifactId>
  <description>The bus on Apache Pulsar.</description>

  <dependencies>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-host-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.pulsar</groupId>
      <artifactId>pulsar-client</artifactId>
      <version>4.2.4</version>
      <exclusions>
        <!-- A second copy of the Bouncy Castle jars, packed into one. -->
        <exclusion>
          <groupId>org.apache.pulsar</groupId>
          <artifactId>bouncy-castle-bc</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
