<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bellows</groupId>
    <artifactId>bellows</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bellows-expanders</artifactId>
  <description>The expanders that choose which node group grows, and their chain.</description>

  <properties>
    <testkit.classes>${project.build.directory}/testkit-classes</testkit.classes>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.bellows</groupId>
      <artifactId>bellows-simulator</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.bellows</groupId>
      <artifactId>bellows-pricing</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <version>1.8</version>
    </dependency>
  </dependencies>

  <!-- The test kit is one package of the tests, so that jqwik keeps test scope. It is built even when tests are skipped. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>testkit</id>
            <phase>compile</phase>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <skip>false</skip>
              <testIncludes>dev/bellows/expanders/testkit/*.java</testIncludes>
              <outputDirectory>${testkit.classes}</outputDirectory>
              <!-- So that jqwik names the parts of a failing sample. -->
              <parameters>true</parameters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>testkit</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>testkit</classifier>
              <classesDirectory>${testkit.classes}</classesDirectory>
              <!-- The container image is built without the tests' sources. -->
              <skipIfEmpty>true</skipIfEmpty>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -Pmutation -pl expanders -am test-compile: PIT plants faults one at a time, and the tests must notice them. -->
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
                <configuration>
                  <mutationThreshold>95</mutationThreshold>
                  <thresholdPrecision>1</thresholdPrecision>
                  <excludedTestClasses>*.BuiltInPricingLawsTest*</excludedTestClasses>
                  <threads>2</threads>
                  <outputFormats>HTML,CSV</outputFormats>
                  <parseSurefireConfig>false</parseSurefireConfig>
                  <jvmArgs>
                    <arg>-Djqwik.database=</arg>
                    <arg>-Djqwik.reporting.onlyfailures=true</arg>
                    <arg>-Djqwik.tries.default=20</arg>
                    <arg>-Djqwik.shrinking.default=OFF</arg>
                  </jvmArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
