/** Hive 4.1 and 4.2, which run a short selection of the other Hives' tests. */
package io.ddbquery.integration.laterhives;
