<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.stemcall</groupId>
    <artifactId>stemcall</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>stemcall-integration-tests</artifactId>
  <description>Tests over real sockets, on both backends.</description>

  <dependencies>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-test-servers</artifactId>
      <scope>test</scope>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-cli</artifactId>
      <scope>test</scope>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
    <!-- Only for the order of a parallel build: the tests run the archive. -->
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-package</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests spend much of their time waiting for sockets and processes. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
