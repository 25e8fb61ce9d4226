package io.ddbquery.core.read;

import io.ddbquery.core.value.Item;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that core asks of DynamoDB. Each call is one attempt, and throws {@link RequestFailure}. Safe
 * for many threads.
 */
public interface TableClient extends AutoCloseable {
  TableSchema describe(String table);

  /** One page, of a Scan if the read has a segment. A limit of 0 is none. */
  Page query(Read read, @Nullable Item start, int limit, Meter meter);

  /** The reads are whole keys, and distinct. */
  Page batchGet(Target target, List<Read> reads, Meter meter);

  /** Makes the call that this thread is in fail now, if it is waiting for its answer. */
  void abandon(Thread caller);

  void closeIdleConnections();

  /** Ends the calls that are under way, too. */
  @Override
  void close();
}
