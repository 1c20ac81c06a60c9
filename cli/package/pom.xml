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
  <artifactId>stemcall-package</artifactId>
  <packaging>pom</packaging>
  <description>The archive: what cli lays out, with licence notices. A module of its own, so that ./stemcall skips it.</description>

  <!-- All that is shipped, in lib/ and in compiler/. The notices are made from these. -->
  <dependencies>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.compiler</groupId>
      <artifactId>compiler</artifactId>
      <version>${graal.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <!-- Later versions need Maven 3.9. -->
        <version>2.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>add-third-party</goal></goals>
            <configuration>
              <acceptPomPackaging>true</acceptPomPackaging>
              <force>true</force>
              <failOnMissing>true</failOnMissing>
              <excludedGroups>^dev\.stemcall$</excludedGroups>
              <excludedScopes>test,provided</excludedScopes>
              <excludedTypes>pom</excludedTypes>
              <fileTemplate>${project.basedir}/src/main/notices/third-party.ftl</fileTemplate>
              <outputDirectory>${project.build.directory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <descriptors><descriptor>src/main/assembly/package.xml</descriptor></descriptors>
              <finalName>stemcall-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
