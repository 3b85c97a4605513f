<?xml version="1.0" encoding="UTF-8"?>
<!--
  The AWS SDK's jars as one, which the build leaves uncompressed. The function's zip then compresses
  its thousands of similar classes together, far better than a jar does one by one.
-->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>aws-sdk</id>
  <formats><format>jar</format></formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <containerDescriptorHandlers>
    <containerDescriptorHandler><handlerName>metaInf-services</handlerName></containerDescriptorHandler>
  </containerDescriptorHandlers>
  <dependencySets>
    <dependencySet>
      <scope>runtime</scope>
      <useProjectArtifact>false</useProjectArtifact>
      <includes><include>software.amazon.awssdk:*</include></includes>
      <!-- It has a licence of its own, and classes for each release of Java. -->
      <excludes><exclude>software.amazon.awssdk:third-party-jackson-core</exclude></excludes>
      <unpack>true</unpack>
    </dependencySet>
  </dependencySets>
</assembly>
