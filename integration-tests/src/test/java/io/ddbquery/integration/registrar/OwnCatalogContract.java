package io.ddbquery.integration.registrar;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.AfterEach;

/** For tests that need a catalog each, and do not depend on its kind. */
abstract class OwnCatalogContract extends Contract {
  final TestCatalog catalog = open();

  private static TestCatalog open() {
    try {
      return new TestCatalog.Glue();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  TestCatalog catalog() {
    return catalog;
  }

  @AfterEach
  void close() {
    catalog.close();
  }
}
