package io.ddbquery.aws.dynamodb;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.ddbquery.aws.Service;
import io.ddbquery.aws.auth.SecretMask;
import io.ddbquery.core.read.RequestFailure;
import io.ddbquery.core.read.Throttling;
import io.ddbquery.core.settings.Setting;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;

/** An error response, and what it means for the user. */
final class ErrorResponse {
  private static final int LONGEST_MESSAGE = 600;
  private static final String THROTTLING =
      "ProvisionedThroughputExceededException|(KMS)?Throttling.*|(Request)?LimitExceeded.*";
  private static final String PASSING =
      "(ReplicatedWriteConflict|TransactionConflict|RequestTimeout|InternalFailure)(Exception)?";

  private final int status;
  private final String code;
  private final String message;

  /** The reasons for throttling that DynamoDB states, with commas between them. */
  private final String reasons;

  private ErrorResponse(int status, String code, String message, String reasons) {
    this.reasons = reasons;
    this.status = status;
    this.code = code;
    this.message = message;
  }

  static ErrorResponse read(int status, JsonParser json) throws IOException {
    String code = "HTTP " + status;
    String message = "";
    Set<String> reasons = new TreeSet<>();
    try {
      json.nextToken();
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        json.nextToken();
        if (field.equals("__type")) {
          code = json.getText().substring(json.getText().indexOf('#') + 1);
        } else if (field.equalsIgnoreCase("message")) {
          message = json.getText();
        } else if (field.equalsIgnoreCase("ThrottlingReasons")
            && json.isExpectedStartArrayToken()) {
          readReasons(json, reasons);
        }
        json.skipChildren();
      }
    } catch (JsonParseException e) {
      message = "the answer is not DynamoDB's";
    }
    return new ErrorResponse(status, code, message, String.join(", ", reasons));
  }

  private static void readReasons(JsonParser json, Set<String> reasons) throws IOException {
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (!json.isExpectedStartObjectToken()) {
        json.skipChildren();
        continue;
      }
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        json.nextToken();
        if (field.equalsIgnoreCase("reason") && json.getText().matches("[A-Za-z]{1,80}")) {
          reasons.add(json.getText());
        }
        json.skipChildren();
      }
    }
  }

  /** An error from before DynamoDB stated reasons names an account's quota by its code. */
  Throttling throttling() {
    return reasons.isEmpty() && code.equals("RequestLimitExceeded")
        ? Throttling.ACCOUNT_QUOTA
        : Throttling.of(reasons);
  }

  /** Whether the failure explains an error response with this code. */
  static boolean isCauseOf(RequestFailure failure, String code) {
    return failure.reason().contains(" (" + code);
  }

  boolean isExpiredCredentials() {
    return code.startsWith("ExpiredToken");
  }

  boolean isClockSkew() {
    return code.equals("InvalidSignatureException")
        && message.matches("(?s)Signature (expired|not yet current).*");
  }

  /** Kinesis has codes of its own for what KMS answered. DynamoDB quotes it in the message. */
  private boolean isFromKms() {
    return code.startsWith("KMS")
        || message.startsWith("KMS ")
        || message.contains("perform: kms:");
  }

  private boolean isDenial() {
    return code.contains("AccessDenied");
  }

  RequestFailure.Kind kind() {
    if (status == 429
        || code.matches(THROTTLING)
        || (isFromKms() && message.contains("ThrottlingException"))) {
      return RequestFailure.Kind.THROTTLED;
    }
    if (status >= 500 || status == 408 || code.matches(PASSING)) {
      return RequestFailure.Kind.TRANSIENT;
    }
    // Another operation may be allowed where one is denied, but would need the same key.
    return isDenial() && !isFromKms() ? RequestFailure.Kind.DENIED : RequestFailure.Kind.FATAL;
  }

  /** What happened to the request, and the fix if there is one. */
  String explain(Service service, String operation, SecretMask secrets) {
    String hidden = secrets.hide(message);
    String said =
        " ("
            + code
            + (hidden.isEmpty()
                ? ""
                : ": " + hidden.substring(0, Math.min(hidden.length(), LONGEST_MESSAGE)))
            + ").";
    if (kind() == RequestFailure.Kind.THROTTLED) {
      return "was throttled" + (reasons.isEmpty() ? "" : " for " + reasons) + said;
    }
    if (kind() == RequestFailure.Kind.DENIED) {
      return "was denied" + said + " Allow " + service.permission(operation) + ".";
    }
    if (kind() == RequestFailure.Kind.FATAL && isFromKms()) {
      return "could not use the KMS key"
          + said
          + (isDenial()
              ? " Allow " + service.keyPermission() + "."
              : " Check that the key exists and is enabled.");
    }
    if (code.equals("ResourceNotFoundException")) {
      return String.format(
          "found no such %s%s Check the name, its case, %s and the account.",
          service.resource, said, Setting.REGION);
    }
    if (isExpiredCredentials()) {
      return "was signed with expired credentials" + said + " Renew them.";
    }
    if (code.matches("UnrecognizedClient.*|InvalidSignature.*|IncompleteSignature.*")) {
      return String.format(
          "was not accepted as signed%s Check the credentials, and that %s suits %s.",
          said, Setting.REGION, Setting.ENDPOINT);
    }
    return "failed" + said;
  }
}
