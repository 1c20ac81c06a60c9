package dev.stemcall.integration.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stemcall.host.ServerBuilder;
import dev.stemcall.integration.kit.Project;
import dev.stemcall.integration.kit.TestHost;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Real packages, as npm installed them, in a TypeScript file. */
class NpmPackagesTest {
    @AutoClose
    private final Project project = new Project().install("zod", "nanoid", "uuid", "openskill", "planck");

    @Test
    void theyRunAndAreStillThereAfterAReload() {
        project.write("Game.ts", """
                ///@ Timer Step 20ms
                import { nanoid } from "nanoid";
                import { ordinal, rate, rating } from "openskill";
                import { Circle, Edge, World } from "planck";
                import { namespace } from "stemcall";
                import { v4, v5, v7, version } from "uuid";
                import { z } from "zod";

                const world = new World({ gravity: { x: 0, y: -10 } });
                world.createBody().createFixture(new Edge({ x: -5, y: 0 }, { x: 5, y: 0 }));
                const ball = world.createDynamicBody({ x: 0, y: 2 });
                ball.createFixture(new Circle(0.5), 1);

                export default namespace("Game", {
                  timers: { Step: () => world.step(0.02) },
                  admin: {
                    Height: (): string => ball.getPosition().y.toFixed(1),
                    IsUrl: (text: string): boolean => z.object({ home: z.url() }).safeParse({ home: text }).success,
                    Ids: () => [new Set([nanoid(), nanoid()]).size, version(v4()), version(v7()), v5("www.example.com", v5.DNS)],
                    Rank: () => rate([[rating()], [rating()]]).map(([player]) => Math.round(ordinal(player))),
                  },
                });""");
        TestHost host = project.start(ServerBuilder::manualClock);

        assertThat(host.admin("IsUrl", "https://example.com/a?b")).isEqualTo("true");
        assertThat(host.admin("IsUrl", "https://exa mple.com")).isEqualTo("false");
        assertThat(host.admin("Ids")).isEqualTo("[2,4,7,\"2ed6657d-e927-568b-95e1-2665a8aea6a2\"]");
        assertThat(host.admin("Rank")).isEqualTo("[3,-2]");
        assertThat(host.admin("Height")).isEqualTo("\"2.0\"");
        host.server().advanceClock(1000);
        assertThat(host.admin("Height")).isEqualTo("\"0.5\"");

        project.edit("Game.ts", "y: 2 }", "y: 7 }");
        host.reload();
        assertThat(host.admin("Height")).isEqualTo("\"7.0\"");
    }
}
