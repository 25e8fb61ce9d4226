package io.ddbquery.registrar.jar;

import io.ddbquery.catalog.failure.Causes;
import io.ddbquery.catalog.site.Site;
import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.Texts;
import io.ddbquery.registrar.change.ChangeList;
import io.ddbquery.registrar.change.Difference;
import io.ddbquery.registrar.change.Difference.Action;
import io.ddbquery.registrar.report.Report;
import io.ddbquery.registrar.s3.S3Storage;
import io.ddbquery.registrar.storage.LocalStorage;
import io.ddbquery.registrar.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Looks into jars, and uploads them. */
public final class Jars {
  public static final String FUNCTION_CLASS = "io.ddbquery.DdbQuery";

  /** What was found at a URI. */
  public static final class Verdict {
    /** How far the jar can be trusted. */
    public enum Kind {
      GOOD,
      /** A jar without our class. */
      OTHER_JAR,
      BAD,
      UNCHECKED
    }

    public final Kind kind;
    public final String message;

    private Verdict(Kind kind, String message) {
      this.kind = kind;
      this.message = message;
    }
  }

  private final Site site;
  private final Map<String, Verdict> verdicts = new HashMap<>();

  public Jars(Site site) {
    this.site = site;
  }

  /** Throws for a scheme that the registrar cannot read. */
  public Storage storageOf(URI uri) throws IOException {
    String scheme = Texts.lower(Objects.toString(uri.getScheme(), ""));
    if (scheme.equals("file") && !uri.isOpaque()) {
      return new LocalStorage();
    } else if (scheme.matches("s3[an]?") && uri.getAuthority() != null) {
      return new S3Storage(site);
    }
    throw new IOException("the registrar reads only file: and s3: URIs");
  }

  /** Reads each URI once, however many databases share it. */
  public Verdict check(String uri) {
    return verdicts.computeIfAbsent(uri, this::inspect);
  }

  /** Makes sure that the URI is going to hold our jar: the file to upload, or what is there. */
  public void provide(URI uri, @Nullable Path upload, Report report, ChangeList changes) {
    if (upload == null) {
      require(uri, report);
    } else {
      upload(upload, uri, report, changes);
    }
  }

  /** Throws if the jar is seen to be wrong, and warns if it cannot be seen. */
  private void require(URI uri, Report report) {
    Verdict verdict = check(uri.toString());
    if (verdict.kind == Verdict.Kind.UNCHECKED) {
      report.warn(
          verdict.message + " Make sure that it is there, and that the engines can read it.");
    } else if (verdict.kind != Verdict.Kind.GOOD) {
      throw new DdbQueryException(
          verdict.message + " Give the URI of ddb-query.jar, or a free one with --upload FILE.");
    }
  }

  private Verdict inspect(String uri) {
    try (Scratch copy = new Scratch()) {
      URI parsed = JarUri.stored(uri).orElseThrow(() -> new IOException("it is no valid URI"));
      return storageOf(parsed).download(parsed, copy.file)
          ? contentOf(copy.file, uri)
          : new Verdict(Verdict.Kind.BAD, "the jar " + uri + " does not exist.");
    } catch (IOException e) {
      return new Verdict(
          Verdict.Kind.UNCHECKED, "cannot check the jar " + uri + ": " + why(e) + ".");
    }
  }

  private static Verdict contentOf(Path file, String name) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return zip.getEntry(FUNCTION_CLASS.replace('.', '/') + ".class") == null
          ? new Verdict(
              Verdict.Kind.OTHER_JAR, "the jar " + name + " does not hold " + FUNCTION_CLASS + ".")
          : new Verdict(Verdict.Kind.GOOD, "the jar " + name + " holds " + FUNCTION_CLASS + ".");
    } catch (ZipException e) {
      return new Verdict(Verdict.Kind.BAD, name + " is no jar, or is cut short.");
    }
  }

  /** Copies the jar to the URI, unless the same bytes are there. Never replaces other bytes. */
  private void upload(Path file, URI uri, Report report, ChangeList changes) {
    if (!Files.isRegularFile(file)) {
      throw new DdbQueryException(
          "--upload " + file + " is no file. Give the path of ddb-query.jar.");
    }
    try {
      Verdict local = contentOf(file, file.toString());
      if (local.kind != Verdict.Kind.GOOD) {
        throw new DdbQueryException(local.message + " Upload ddb-query.jar.");
      }
      if (isThere(file, uri)) {
        report.note(uri + " already holds this jar.");
      } else {
        changes.add(
            Difference.of(Action.UPLOAD, "jar " + uri).told(Action.UPLOAD, file + " to " + uri),
            () -> copy(file, uri));
      }

    } catch (IOException e) {
      throw notUploaded(uri, e);
    }
  }

  private void copy(Path file, URI uri) {
    try {
      if (!storageOf(uri).create(uri, file) && !isThere(file, uri)) {
        throw new IOException("something that is no file has that name");
      }
    } catch (IOException e) {
      throw notUploaded(uri, e);
    }
  }

  /** Throws if the URI holds other bytes. */
  private boolean isThere(Path file, URI uri) throws IOException {
    try (Scratch there = new Scratch()) {
      if (!storageOf(uri).download(uri, there.file)) {
        return false;
      }
      if (!FileUtils.contentEquals(file.toFile(), there.file.toFile())) {
        throw new DdbQueryException(
            uri
                + " already holds different bytes, which running queries may be using."
                + " Give --jar a new name, such as one with the version in it.");
      }
      return true;
    }
  }

  private static DdbQueryException notUploaded(URI uri, IOException cause) {
    return new DdbQueryException(
        String.format(
            "cannot upload to %s: %s. Copy the jar there yourself, and leave out --upload.",
            uri, why(cause)),
        cause);
  }

  private static String why(IOException e) {
    return e instanceof java.nio.file.AccessDeniedException ? "permission denied" : Causes.of(e);
  }

  private static final class Scratch implements Closeable {
    private final Path file;

    Scratch() throws IOException {
      file = Files.createTempFile("ddb-registrar", ".jar");
    }

    @Override
    public void close() throws IOException {
      Files.deleteIfExists(file);
    }
  }
}
