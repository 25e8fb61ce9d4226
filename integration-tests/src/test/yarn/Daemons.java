import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hive.service.server.HiveServer2;

/** HDFS, YARN, a metastore and HiveServer2. Prints a line once they serve, and ends with stdin. */
public final class Daemons {
  private static final int METASTORE_PORT = 9083;
  private static final int HIVE_SERVER_PORT = 10_000;

  private Daemons() {}

  public static void main(String[] args) {
    try {
      start();
      System.out.println("ready");
      System.in.read();
    } catch (Throwable failure) {
      failure.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private static void start() throws Exception {
    // Lets the daemons share one JVM.
    DefaultMetricsSystem.setMiniClusterMode(true);
    NameNode.format(new HdfsConfiguration());
    NameNode.createNameNode(new String[0], new HdfsConfiguration());
    DataNode.createDataNode(new String[0], new HdfsConfiguration());
    FutureTask<Void> metastore = new FutureTask<>(Daemons::serveMetastore);
    new Thread(metastore).start();

    for (Service service : new Service[] {new ResourceManager(), new NodeManager()}) {
      service.init(new YarnConfiguration());
      service.start();
    }
    while (!listens(METASTORE_PORT)) {
      if (metastore.isDone()) {
        metastore.get();
      }
    }

    HiveServer2 server = new HiveServer2();
    server.init(new HiveConf());
    server.start();
    while (!listens(HIVE_SERVER_PORT)) {}
  }

  private static Void serveMetastore() throws Exception {
    try {
      HiveMetaStore.startMetaStore(METASTORE_PORT, HadoopThriftAuthBridge.getBridge());
      return null;
    } catch (Throwable failure) {
      throw new IllegalStateException("the metastore stopped", failure);
    }
  }

  private static boolean listens(int port) throws InterruptedException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      Thread.sleep(100);
      return false;
    }
  }
}
