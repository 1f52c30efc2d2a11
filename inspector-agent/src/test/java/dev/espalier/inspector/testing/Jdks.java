package dev.espalier.inspector.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The JDKs of this machine. */
public final class Jdks {
    public static final Path OWN = Path.of(System.getProperty("java.home"));

    private Jdks() {}

    /** Looks in {@code JAVA_HOME*} variables and beside the running JDK, and skips the test if there is none. */
    public static Path version(int feature) throws IOException {
        List<Path> homes = new ArrayList<>(List.of(OWN));
        System.getenv().forEach((name, value) -> {
            if (name.matches("JAVA.*HOME.*")) {
                homes.add(Path.of(value));
            }
        });
        Path inBundle = Path.of("Contents", "Home");
        boolean bundled = OWN.endsWith(inBundle);
        try (Stream<Path> siblings = Files.list(bundled ? OWN.resolve("../../..") : OWN.getParent())) {
            siblings.sorted().forEach(folder -> homes.add(bundled ? folder.resolve(inBundle) : folder));
        }
        for (Path home : homes) {
            Path release = home.resolve("release");
            if (Files.isReadable(release) && Files.readString(release).contains("JAVA_VERSION=\"" + feature)) {
                return home;
            }
        }
        return abort("no JDK " + feature + " is installed; to run this test, set JAVA_HOME_" + feature);
    }
}
