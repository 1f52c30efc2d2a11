package dev.espalier.inspector.internal.agent.attach;

import com.sun.tools.attach.VirtualMachine;
import java.util.Comparator;
import java.util.List;

/**
 * A running JVM of this user.
 *
 * @param main its main class or jar, without the arguments, which may hold secrets
 */
public record RunningJvm(long pid, String main) {
    /** Every JVM except the caller's, by pid. Reads the disk, and does not contact any of them. */
    public static List<RunningJvm> others() {
        return VirtualMachine.list().stream()
                .map(jvm -> new RunningJvm(
                        Long.parseLong(jvm.id()),
                        jvm.displayName().replaceFirst("(?s)^([^-]*?\\S*\\.jar(?= |$)|\\S*).*", "$1")))
                .filter(jvm -> jvm.pid() != ProcessHandle.current().pid())
                .sorted(Comparator.comparingLong(RunningJvm::pid))
                .toList();
    }

    /** The jar's file name or the class's simple name. */
    public String title() {
        int folder = Math.max(main.lastIndexOf('/'), main.lastIndexOf('\\'));
        String title =
                main.substring(1 + (main.endsWith(".jar") || main.endsWith(".java") ? folder : main.lastIndexOf('.')));
        return title.isEmpty() ? "Java" : title;
    }
}
