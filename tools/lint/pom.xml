<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.baton</groupId>
    <artifactId>baton</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>baton-lint</artifactId>
  <description>Checks every module's sources in one run of javac, which loads and warms Error Prone once.</description>

  <!-- For their libraries. -->
  <dependencies>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-peers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-contracts</artifactId>
    </dependency>
    <!-- Optional or for tests in those modules, and so not passed on. -->
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>ssm</artifactId>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>ecs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <skipMain>false</skipMain>
              <compileSourceRoots>
                <root>${project.basedir}/../../shared</root>
                <root>${project.basedir}/../../functions</root>
                <root>${project.basedir}/../../tools</root>
                <root>${project.basedir}/../../examples</root>
              </compileSourceRoots>
              <includes>
                <include>src/main/java/**/*.java</include>
                <include>*/src/main/java/**/*.java</include>
                <include>hello/*.java</include>
              </includes>
              <createMissingPackageInfoClass>false</createMissingPackageInfoClass>
              <compilerArgs>
                <arg>-Xlint:all,-processing,-path</arg>
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.baton</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
