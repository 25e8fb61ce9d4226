package io.ddbquery.core.fetch;

import io.ddbquery.core.DdbQueryException;
import io.ddbquery.core.settings.Setting;

/** An even share of a statement's total, for tasks that have no ledger to count in. */
final class TotalShare implements TotalLimit {
  private static final double TOLERANCE = 1.1;

  private final double total;
  private final int tasks;
  private final StatementPart statement;
  private final double share;
  private double spent;
  private double reserved;

  TotalShare(double total, int tasks, StatementPart statement) {
    this.total = total;
    this.tasks = tasks;
    this.statement = statement;
    // The first attempt may have spent the whole share.
    this.share = statement.repeated && Double.isFinite(total) ? 0 : total / statement.uses / tasks;
  }

  @Override
  public boolean isSet() {
    return Double.isFinite(total);
  }

  @Override
  public double left() {
    return share - spent;
  }

  @Override
  public boolean isSpent() {
    return left() <= 0;
  }

  @Override
  public boolean isOverrun() {
    return left() < 0;
  }

  @Override
  public boolean admits(double worstCase) {
    return reserved == 0 || spent + reserved + worstCase <= TOLERANCE * share;
  }

  @Override
  public void reserve(double worstCase) {
    reserved += worstCase;
  }

  @Override
  public void settle(double worstCase, double units) {
    reserved -= worstCase;
    spent += units;
  }

  @Override
  public DdbQueryException refusal(String subject) {
    if (statement.repeated) {
      return new DdbQueryException(
          String.format(
              "did not read %s, because this attempt repeats another, which may have spent its"
                  + " share of the %s read units that %s allows. If that attempt failed, its error"
                  + " has the cause. To let attempts count their total together, have an admin set"
                  + " %s.",
              subject,
              TotalLimit.plain(total),
              Setting.MAX_TOTAL_READ_UNITS,
              Setting.LEDGER_TABLE));
    }
    String split =
        share == total
            ? "."
            : String.format(
                ", or %s for each of its %d use(s) of the table in each of %d task(s). If the keys"
                    + " are spread unevenly, have an admin set %s, which counts the total as a"
                    + " whole.",
                TotalLimit.plain(share), statement.uses, tasks, Setting.LEDGER_TABLE);
    return new DdbQueryException(
        TotalLimit.stopped(subject, spent, total) + split + TotalLimit.advice());
  }
}
