<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.stemcall</groupId>
    <artifactId>stemcall</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>stemcall-bench</artifactId>
  <description>Benchmarks of the packaged launcher, beside its peers.</description>

  <properties>
    <jmh.version>1.37</jmh.version>
    <errorprone>-Xplugin:ErrorProne -XepExcludedPaths:.*/jmh_generated/.*</errorprone>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-contract</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-validation</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-test-servers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-adapter-sql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>compile</scope>
    </dependency>
    <!-- Only for the order of a parallel build: the tests run the launcher. -->
    <dependency>
      <groupId>dev.stemcall</groupId>
      <artifactId>stemcall-cli</artifactId>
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
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <includeScope>runtime</includeScope>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
