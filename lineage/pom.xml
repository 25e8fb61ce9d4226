<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ddbquery</groupId>
    <artifactId>ddb-query-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>ddb-query-lineage</artifactId>
  <description>Column lineage for Hive and Spark, through ddb_query into DynamoDB</description>

  <properties>
    <shaded.prefix>io.ddbquery.lineage.shaded</shaded.prefix>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.ddbquery</groupId>
      <artifactId>ddb-query-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ddbquery</groupId>
      <artifactId>ddb-query-aws</artifactId>
    </dependency>
    <dependency>
      <groupId>io.ddbquery</groupId>
      <artifactId>ddb-query-catalog</artifactId>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>io.ddbquery</groupId>
      <artifactId>ddb-query-hive</artifactId>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-exec</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-standalone-metastore</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-common</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-mapreduce-client-core</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- For the two listener types. Plans are read by reflection, which suits every Spark and Scala. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.12</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-common-utils_2.12</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala-library</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
    </dependency>
    <!-- Its model classes are generated from OpenLineage's schemas. -->
    <dependency>
      <groupId>io.openlineage</groupId>
      <artifactId>openlineage-java</artifactId>
      <version>1.55.0</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
      <version>${jackson.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>ddb-query-lineage</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <!-- This jar sits above the function's on the class path, and may be of another release. -->
          <relocations combine.children="append">
            <relocation>
              <pattern>io.ddbquery.core</pattern>
              <shadedPattern>${shaded.prefix}.core</shadedPattern>
            </relocation>
            <relocation>
              <pattern>io.ddbquery.aws</pattern>
              <shadedPattern>${shaded.prefix}.client</shadedPattern>
            </relocation>
            <relocation>
              <pattern>io.ddbquery.catalog</pattern>
              <shadedPattern>${shaded.prefix}.catalog</shadedPattern>
            </relocation>
            <relocation>
              <pattern>io.ddbquery.hive</pattern>
              <shadedPattern>${shaded.prefix}.hive</shadedPattern>
            </relocation>
          </relocations>
          <filters combine.children="append">
            <filter>
              <artifact>io.ddbquery:ddb-query-catalog</artifact>
              <includes><include>io/ddbquery/catalog/session/HadoopSettings*</include></includes>
            </filter>
            <filter>
              <artifact>io.ddbquery:ddb-query-hive</artifact>
              <includes>
                <include>io/ddbquery/hive/session/Authorization*</include>
                <include>io/ddbquery/hive/session/SessionConsole*</include>
              </includes>
            </filter>
            <!-- Core speaks to DynamoDB by itself. -->
            <filter>
              <artifact>com.amazonaws:aws-java-sdk-dynamodb</artifact>
              <excludes><exclude>**</exclude></excludes>
            </filter>
          </filters>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
