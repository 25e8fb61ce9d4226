package io.ddbquery.core.catalog;

import io.ddbquery.core.Lists;
import io.ddbquery.core.Texts;
import java.util.List;

/** One thing that is wrong with the properties of a source or a database. */
public final class Problem {
  /** How much it matters. */
  public enum Kind {
    /** A secret, or a value that fails queries or has no effect where it is. */
    ERROR,
    /** Perhaps a typo, perhaps a newer release's setting. Only the registrar refuses it. */
    UNKNOWN_NAME,
    /** Fails only the queries that select the column. */
    UNREADABLE_COLUMN
  }

  public final Kind kind;

  /** The property, or the column, that is at fault. */
  public final String subject;

  /** One line with the cause and the fix. Holds no secret. */
  public final String message;

  /** Tells two faults of one subject apart. Unlike the message, it outlasts unrelated changes. */
  private final String offendingText;

  Problem(Kind kind, String subject, String offendingText, String message) {
    this.kind = kind;
    this.subject = subject;
    this.offendingText = offendingText;
    this.message = Texts.oneLine(message);
  }

  /** What a change brings in. Refusing only this keeps a wrong object open to repair. */
  public static List<Problem> introduced(List<Problem> before, List<Problem> after) {
    return Lists.filter(after, problem -> before.stream().noneMatch(problem::isSameFault));
  }

  public boolean isError() {
    return kind == Kind.ERROR;
  }

  private boolean isSameFault(Problem other) {
    return kind == other.kind
        && subject.equals(other.subject)
        && offendingText.equals(other.offendingText);
  }

  @Override
  public String toString() {
    return message;
  }
}
