package io.github.w3cs.server;

import io.netty.channel.Channel;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** The addresses at which others reach this machine. */
final class Addresses {
    private static final Pattern CONTAINER_BRIDGE = Pattern.compile("(docker|br-|virbr|veth|cni|podman|lx[cd]br).*");

    private Addresses() {}

    /** Returns where a connection comes from. */
    static String of(Channel connection) {
        return connection.remoteAddress() instanceof InetSocketAddress peer
                ? NetUtil.toAddressString(peer.getAddress())
                : "an unknown address";
    }

    /** Returns the addresses that a socket on this one answers at, the most useful to others first. */
    static List<InetAddress> behind(InetAddress bound) throws IOException {
        if (!bound.isAnyLocalAddress()) {
            return List.of(bound);
        }
        List<InetAddress> found = new ArrayList<>();
        for (NetworkInterface card : NetworkInterface.networkInterfaces()
                .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
                .toList()) {
            if (card.isUp()
                    && !card.isLoopback()
                    && !CONTAINER_BRIDGE.matcher(card.getName()).matches()) {
                card.inetAddresses()
                        .filter(address -> !address.isLinkLocalAddress())
                        .filter(address -> address instanceof Inet4Address || !(bound instanceof Inet4Address))
                        .forEach(found::add);
            }
        }
        found.sort(Comparator.comparing(address -> !(address instanceof Inet4Address)));
        return found.isEmpty() ? List.of(InetAddress.getLoopbackAddress()) : found;
    }
}
