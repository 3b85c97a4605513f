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

  <artifactId>baton-simulator</artifactId>
  <description>Runs the production handlers on a fake clock under seeded faults.</description>

  <properties>
    <!-- A world waits for a thread to wake now and then, so it takes two to fill a core. More would
         starve the JIT compiler. Only Linux knows the option for huge pages. -->
    <argLine>-XX:+UseSerialGC -Xmn256m -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages -Djava.util.concurrent.ForkJoinPool.common.parallelism=3 ${simulator.priority}</argLine>
    <simulator.priority/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-agent</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-deploy</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-reaper</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-standin</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-export</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-contracts</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.baton</groupId>
      <artifactId>baton-local</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
      <scope>test</scope>
      <exclusions>
        <!-- 200 MB of Node.js. The tests use the one on PATH. -->
        <exclusion>
          <groupId>com.microsoft.playwright</groupId>
          <artifactId>driver-bundle</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- Only for the axe.min.js in it. -->
      <groupId>com.deque.html.axe-core</groupId>
      <artifactId>playwright</artifactId>
      <version>4.10.1</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The whole suite runs beside the end-to-end tests, which have deadlines, and takes only the
         time that they leave. The numbers are nice values. The JVM's warning that this may
         take root is off, since anyone may lower a priority. -->
    <profile>
      <id>spare-time</id>
      <activation>
        <os><name>Linux</name></os>
        <property><name>!test</name></property>
      </activation>
      <properties>
        <simulator.priority>-XX:-PrintWarnings -XX:ThreadPriorityPolicy=1 -XX:JavaPriority5_To_OSPriority=19 -XX:VMThreadPriority=10 -XX:CompilerThreadPriority=10</simulator.priority>
      </properties>
    </profile>
  </profiles>
</project>
