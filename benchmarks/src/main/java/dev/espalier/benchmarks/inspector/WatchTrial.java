package dev.espalier.benchmarks.inspector;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.ModificationWatchpointRequest;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugClear;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Times a game while a breakpoint follows its writes, and while a Java debugger's field watchpoint does. */
public final class WatchTrial {
    private static final String DEBUGGED =
            "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0";

    private WatchTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            try (InspectedGameProcess game = start(trial, List.of())) {
                withBreakpoints(trial, game);
            }
            if (trial.wants(InspectorGroup.WATCHPOINT)) {
                try (InspectedGameProcess game = start(trial, List.of(DEBUGGED))) {
                    withWatchpoint(trial, game);
                }
            }
        });
    }

    private static InspectedGameProcess start(BenchmarkTrial trial, List<String> flags) throws IOException {
        return new InspectedGameProcess(flags, WatchedGame.class, List.of(Integer.toString(trial.size())));
    }

    private static double micros(BenchmarkTrial trial, InspectedGameProcess game) {
        return game.ask("time", trial.times(3000))[0] / 1e3;
    }

    private static void withBreakpoints(BenchmarkTrial trial, InspectedGameProcess game)
            throws IOException, InterruptedException {
        double alone = micros(trial, game);
        trial.report(InspectorGroup.UNWATCHED, alone);
        try (WorldClient client = RemoteClient.connect(game.loadAgent())) {
            breakOn(client, "changed(Place.x), entity == /Watched");
            double watched = micros(trial, game);
            List<BreakpointHit> hits = HeadlessWindowDriver.await(client.call(new DebugHits(null, 0)));
            BenchmarkTrial.check(
                    !hits.isEmpty()
                            && hits.stream().allMatch(hit -> hit.change().at() != null),
                    "a hit has no line");
            trial.report(InspectorGroup.WATCH, watched);
            trial.report(InspectorGroup.WATCH_ADDED, Math.max(0, watched - alone));

            breakOn(client, "Life.hp < 0");
            trial.report(InspectorGroup.WATCH_POOL, micros(trial, game));
        }
    }

    private static void breakOn(WorldClient client, String expr) {
        HeadlessWindowDriver.await(client.call(new DebugClear(null)));
        HeadlessWindowDriver.await(client.call(new DebugBreak(expr, "never", null)));
    }

    private static void withWatchpoint(BenchmarkTrial trial, InspectedGameProcess game)
            throws IOException, IllegalConnectorArgumentsException, InterruptedException {
        double alone = micros(trial, game);
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(each -> each.name().equals("com.sun.jdi.ProcessAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        Objects.requireNonNull(arguments.get("pid")).setValue(Long.toString(game.pid()));
        VirtualMachine debugged = connector.attach(arguments);
        ReferenceType main = debugged.classesByName(WatchedGame.class.getName()).get(0);
        ObjectReference place = (ObjectReference) main.getValue(main.fieldByName("watched"));
        ModificationWatchpointRequest watchpoint = debugged.eventRequestManager()
                .createModificationWatchpointRequest(place.referenceType().fieldByName("x"));
        watchpoint.addInstanceFilter(place);
        watchpoint.setSuspendPolicy(EventRequest.SUSPEND_NONE);
        watchpoint.enable();
        trial.report(InspectorGroup.WATCHPOINT, micros(trial, game) - alone);
        BenchmarkTrial.check(debugged.eventQueue().remove(1000) != null, "the watchpoint was not hit");
        debugged.dispose();
    }
}
