<?xml version="1.0" encoding="UTF-8"?>
<!-- A Lambda package: under lib/, the function's jar, the jar of sdk-jar.xml and the other libraries. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>lambda</id>
  <formats><format>zip</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>${project.build.directory}/${project.artifactId}-aws-sdk.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>aws-sdk-${aws.version}.jar</destName>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
      <excludes><exclude>software.amazon.awssdk:*</exclude></excludes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
      <useProjectArtifact>false</useProjectArtifact>
      <includes><include>software.amazon.awssdk:third-party-jackson-core</include></includes>
    </dependencySet>
  </dependencySets>
</assembly>
