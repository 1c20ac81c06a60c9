<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.stemcall</groupId>
    <artifactId>stemcall</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>stemcall-fuzz</artifactId>
  <description>Jazzer targets for the parsers. A module of their own, because Jazzer instruments its whole JVM.</description>

  <properties>
    <test.jvm.options>--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
      -XX:+EnableDynamicAgentLoading -XX:+UseSerialGC -Xmx512m -Xshare:off</test.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-host-core</artifactId>
      <scope>test</scope>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-client</artifactId>
      <scope>test</scope>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Jazzer names each class that it instruments, which is worth reading only while it fuzzes. -->
    <profile>
      <id>regression</id>
      <activation>
        <property><name>!env.JAZZER_FUZZ</name></property>
      </activation>
      <properties>
        <maven.test.redirectTestOutputToFile>true</maven.test.redirectTestOutputToFile>
      </properties>
    </profile>
  </profiles>
</project>
