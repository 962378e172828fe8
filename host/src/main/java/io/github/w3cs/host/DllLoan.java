package io.github.w3cs.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.github.w3cs.proxy.Architecture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The proxy DLLs, put in a folder for as long as any game needs them there. The DLLs that they displace wait in a
 * subfolder, and the last game to end puts them back. Games in other processes are known by their locks on a file.
 */
final class DllLoan {
    static final List<String> NAMES = List.of("d3d9.dll", "d3d8.dll");
    /** The DLLs look here for the real ones. */
    static final String SUBFOLDER = ".w3cs";

    /** The bytes of the lock file: one that is held while the folder changes, and one that each game shares. */
    private static final int CHANGING = 1;

    private static final int IN_USE = 2;

    private final Path place;
    private final Path aside;
    private final FileChannel locks;
    private final FileLock inUse;

    private DllLoan(Path place, FileChannel locks, FileLock inUse) {
        this.place = place;
        this.locks = locks;
        this.inUse = inUse;
        aside = place.resolve(SUBFOLDER);
    }

    /** Becomes one of those who keep the DLLs in a folder. */
    static DllLoan join(Path place) throws IOException {
        while (true) {
            Path file = Files.createDirectories(place.resolve(SUBFOLDER)).resolve("lock");
            FileChannel locks;
            try {
                locks = FileChannel.open(file, CREATE, READ, WRITE);
            } catch (NoSuchFileException justRemoved) {
                continue;
            }
            try (FileLock _ = locks.lock(CHANGING, 1, false)) {
                if (locks.size() == 0) { // the last to leave writes into the file that it has deleted
                    return new DllLoan(place, locks, locks.lock(IN_USE, 1, true));
                }
            }
            locks.close();
        }
    }

    void install(Architecture architecture) throws IOException {
        try (FileLock _ = locks.lock(CHANGING, 1, false)) {
            for (String name : NAMES) {
                byte[] dll = architecture.dll(name).orElseThrow();
                Path there = ignoringCase(place, name);
                if (!isLent(there)) {
                    if (Files.exists(there, NOFOLLOW_LINKS)) {
                        Files.move(there, aside.resolve(there.getFileName()), ATOMIC_MOVE);
                    }
                    Files.write(receipt(there), new byte[0]);
                } else if (Arrays.equals(Files.readAllBytes(there), dll)) {
                    continue;
                }
                Files.move(Files.write(aside.resolve("draft"), dll), there, ATOMIC_MOVE);
            }
        }
    }

    /** After a power cut a loan lasts until the next run, and the user may have put another DLL over ours by then. */
    private boolean isLent(Path dll) throws IOException {
        return Files.exists(receipt(dll)) && isProxy(dll);
    }

    private Path receipt(Path dll) {
        return aside.resolve(dll.getFileName() + ".lent");
    }

    private static boolean isProxy(Path dll) throws IOException {
        return Files.isRegularFile(dll) && Files.readString(dll, ISO_8859_1).contains("W3CS_PROXY");
    }

    /** Returns the file that Windows would find under a name, or else the name as it is. */
    static Path ignoringCase(Path folder, String name) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().equalsIgnoreCase(name))
                    .findFirst()
                    .orElse(folder.resolve(name));
        }
    }

    /** Returns whether this was the last game, so that the folder is now as it was. */
    boolean giveBack() throws IOException {
        try (locks;
                FileLock _ = locks.lock(CHANGING, 1, false)) {
            inUse.release();
            if (locks.tryLock(IN_USE, 1, false) == null) {
                return false;
            }
            for (String name : NAMES) {
                restore(ignoringCase(place, name), ignoringCase(aside, name));
            }
            Files.deleteIfExists(aside.resolve("draft"));
            Files.delete(aside.resolve("lock"));
            locks.write(ByteBuffer.allocate(1));
        }
        try {
            Files.deleteIfExists(aside);
        } catch (DirectoryNotEmptyException nextGameHasCome) {
            return false;
        }
        return true;
    }

    private void restore(Path there, Path original) throws IOException {
        if (isLent(there)) {
            Files.delete(there);
        }
        if (Files.exists(original, NOFOLLOW_LINKS) && !Files.exists(there, NOFOLLOW_LINKS)) {
            Files.move(original, place.resolve(original.getFileName()));
        }
        Files.deleteIfExists(receipt(there));
    }
}
