package io.github.w3cs.proxy;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Lists what a listener hears. */
final class News implements GameProxy.Listener {
    static final String ENDED = "ended";

    final List<Object> all = new CopyOnWriteArrayList<>();

    @Override
    public void connected(int direct3dVersion) {
        all.add(direct3dVersion);
    }

    @Override
    public void window(GameProxy.Window window) {
        all.add(window);
    }

    @Override
    public void leftOut(String call, String reason) {
        all.add(call + ": " + reason);
    }

    @Override
    public void disconnected(Exception cause) {
        all.add(cause == null ? ENDED : cause);
    }
}
