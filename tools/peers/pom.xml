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

  <!-- Only the benchmark and lint profiles have this module, so no other build fetches a peer. -->
  <artifactId>baton-peers</artifactId>
  <description>Measures the engine beside Temporal. It is built last, so it also starts the suite of benchmarks.</description>

  <properties>
    <!-- Or some of those in Suite.java, such as Deploy,Move. -->
    <benchmark>all</benchmark>
    <!-- For Move: the size of the data, and how often each method is run. -->
    <benchmark.mebibytes>1024</benchmark.mebibytes>
    <benchmark.rounds>3</benchmark.rounds>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-costs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- So that the release is built before the benchmarks that unpack it. -->
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-release</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.temporal</groupId>
      <artifactId>temporal-sdk</artifactId>
      <version>1.31.0</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- mvn -q -Pbenchmark -DskipTests package [-Dbenchmark=Bundle] -->
    <profile>
      <id>benchmark</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals><goal>exec</goal></goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>dev.baton.benchmark.suite.Suite</argument>
                    <argument>${maven.multiModuleProjectDirectory}</argument>
                    <argument>${benchmark}</argument>
                    <argument>${benchmark.mebibytes}</argument>
                    <argument>${benchmark.rounds}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
