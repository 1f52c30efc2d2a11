package dev.espalier.samples;

import dev.espalier.ecs.World;
import dev.espalier.inspector.Inspector;
import dev.espalier.samples.dungeon.Dungeon;
import dev.espalier.samples.dungeon.rules.PoisonedGoblin;
import dev.espalier.samples.loop.CannotStartException;
import dev.espalier.samples.loop.GameLoop;
import dev.espalier.samples.showcase.Showcase;
import dev.espalier.samples.swarm.Swarm;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** Runs one sample until its window closes or its process is ended. */
public final class Samples {
    private Samples() {}

    public static void main(String[] args) {
        if (Boolean.getBoolean("espalier.samples.tied")) {
            exitWithParent();
        }
        System.exit(run(List.of(args), System.out, System.err));
    }

    /** Returns the exit code: 1 if the sample cannot start, and 2 for invalid arguments. */
    static int run(List<String> args, PrintStream out, PrintStream err) {
        SampleOptions options;
        try {
            options = SampleOptions.parse(args);
        } catch (IllegalArgumentException e) {
            err.println(e.getMessage());
            err.println(SampleOptions.USAGE);
            return 2;
        }
        try {
            GameLoop game = start(options);
            if (options.bug()) {
                PoisonedGoblin.plant(game.world());
            }
            if (options.agent()) {
                Agent.attach(game.world());
            }
            game.frame();
            out.println("ready pid=" + ProcessHandle.current().pid());
            out.flush();
            game.run();
            return 0;
        } catch (CannotStartException e) {
            err.println("The " + options.name() + " sample cannot start: " + e.getMessage());
            return 1;
        }
    }

    private static GameLoop start(SampleOptions options) {
        try {
            return switch (options.name()) {
                case "swarm" -> Swarm.create(options.entities(), options.scene());
                case "showcase" -> Showcase.create(options.scene());
                default -> options.headless() ? Dungeon.headless(options.scene()) : Dungeon.inWindow(options.scene());
            };
        } catch (OutOfMemoryError e) {
            throw new CannotStartException("its world does not fit in memory; ask for fewer entities, or raise -Xmx");
        }
    }

    /** The launcher keeps a pipe to this process, which closes however the launcher ends. */
    private static void exitWithParent() {
        Thread watcher = new Thread(
                () -> {
                    try {
                        System.in.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException e) {
                        // A broken pipe means the same as a closed one.
                    }
                    System.exit(0);
                },
                "parent watcher");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** A class of its own, so that a run without the agent loads nothing of it. */
    private static final class Agent {
        static void attach(World world) {
            Inspector.attach(world);
        }
    }
}
