package io.ddbquery.integration.registrar;

import io.ddbquery.integration.cases.Selection;
import io.ddbquery.sandbox.engine.EngineKind;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** One suite for every catalog. Each metastore starts once, and none in the quick pass. */
@ParameterizedClass(name = "{0}")
@MethodSource("catalogs")
class CatalogContractIT {
  @Parameter TestCatalog catalog;

  static Stream<TestCatalog> catalogs() throws IOException {
    return Stream.concat(
        Stream.of(new TestCatalog.Glue()),
        Selection.among(EngineKind.HIVE4, EngineKind.HIVE3, EngineKind.HIVE2).stream()
            .filter(kind -> Selection.isThorough())
            .map(kind -> new TestCatalog.Thrift(kind, true)));
  }

  @Nested
  class Functions extends FunctionContract {
    @Override
    TestCatalog catalog() {
      return catalog;
    }
  }

  @Nested
  class Databases extends DefaultsContract {
    @Override
    TestCatalog catalog() {
      return catalog;
    }
  }

  @Nested
  class Tables extends SourceContract {
    @Override
    TestCatalog catalog() {
      return catalog;
    }
  }

  @Nested
  class Applied extends ApplyContract {
    @Override
    TestCatalog catalog() {
      return catalog;
    }
  }

  @Nested
  class Exported extends ExportContract {
    @Override
    TestCatalog catalog() {
      return catalog;
    }
  }

  @Nested
  class Secured extends SecuredSiteContract {
    @Override
    TestCatalog catalog() {
      return catalog;
    }
  }

  @Nested
  class Checks extends DoctorContract {
    @Override
    TestCatalog catalog() {
      return catalog;
    }
  }
}
