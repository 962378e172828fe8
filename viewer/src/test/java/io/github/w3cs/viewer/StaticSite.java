package io.github.w3cs.viewer;

import com.microsoft.playwright.BrowserContext;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import io.github.w3cs.server.rig.Chromium;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** The viewer's files on loopback, with no relay behind them, and one visitor. */
final class StaticSite implements AutoCloseable {
    final BrowserContext visitor;

    private final HttpServer files;

    StaticSite(Chromium chromium) {
        visitor = chromium.newVisitor();
        files = SimpleFileServer.createFileServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                Chromium.WEB,
                SimpleFileServer.OutputLevel.NONE);
        files.start();
    }

    String address(String path) {
        return "http://127.0.0.1:" + files.getAddress().getPort() + path;
    }

    @Override
    public void close() {
        visitor.close();
        files.stop(0);
    }
}
