package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.inspect.debug.DebugJobs;
import dev.espalier.ecs.internal.inspect.game.GameChannel;
import dev.espalier.ecs.internal.inspect.objects.ObjectJobs;
import dev.espalier.ecs.internal.inspect.rewind.RewindJobs;
import dev.espalier.ecs.internal.inspect.tweak.TweakApplier;

/** The parts of a {@link WorldService} that its jobs use. */
record ServiceContext(
        ServiceSettings settings,
        TickCostMeter meter,
        PauseHolders pauses,
        SwitchHolders switches,
        DebugJobs debug,
        RewindJobs rewind,
        ObjectJobs objects,
        TweakApplier tweaks,
        GameChannel game) {}
