/** The release archive on a cluster of one machine, where tasks run in YARN's containers. */
package io.ddbquery.integration.yarn;
