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

  <artifactId>baton-release</artifactId>
  <packaging>pom</packaging>
  <description>The release archive.</description>

  <dependencies>
    <!-- Local mode runs every function and the runner, so their zips are built before this. -->
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-cli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <argument>-XX:TieredStopAtLevel=1</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>dev.baton.cli.CompletionFiles</argument>
            <argument>${project.build.directory}/completions</argument>
          </arguments>
        </configuration>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals><goal>exec</goal></goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <descriptors>
            <descriptor>${maven.multiModuleProjectDirectory}/config/release.xml</descriptor>
          </descriptors>
          <finalName>baton-${project.version}</finalName>
          <appendAssemblyId>false</appendAssemblyId>
          <tarLongFileMode>posix</tarLongFileMode>
          <!-- Else root would unpack files that belong to whoever has the builder's number. -->
          <overrideUid>0</overrideUid>
          <overrideGid>0</overrideGid>
          <overrideUserName>root</overrideUserName>
          <overrideGroupName>root</overrideGroupName>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
