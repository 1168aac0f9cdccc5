import assert from "node:assert/strict";
import { lastCommitDay } from "../../../../agents/reproduce/build/last-commit.ts";
import { attemptsOf, readme, userWith } from "../../../support/environments.ts";
import { testWith } from "../../../support/required.ts";
import { scratch } from "../../../support/scratch.ts";

async function shell(script: string, cwd: string, env = {}) {
  const { success, stderr } = await new Deno.Command("sh", { args: ["-ec", script], cwd, env }).output();
  assert(success, new TextDecoder().decode(stderr));
}

testWith(
  "podman",
  "a documented Dockerfile serves once its base image is here, and the other routes until then",
  async () => {
    await using user = await userWith();
    const { folder } = user;
    // Podman refuses a long path for its state.
    const state = Deno.makeTempDirSync({ dir: "/tmp" });
    folder.write("containers.conf", '[engine]\nruntime = "runc"\n');
    folder.write(
      "storage.conf",
      `[storage]\ndriver = "vfs"\ngraphroot = "${folder.path("images")}"\nrunroot = "${state}"\n`,
    );
    const variables = {
      CONTAINERS_CONF: folder.path("containers.conf"),
      CONTAINERS_STORAGE_CONF: folder.path("storage.conf"),
    };
    const files = {
      ...readme("docker build -t study .", "docker run study bash run.sh"),
      "Dockerfile": "FROM localhost/base\nENV PATH=/own:/bin\nCOPY run.sh /own/\n",
      "run.sh": "echo $PATH",
    };
    try {
      const without = await user.build(files, { variables });
      assert.deepEqual(attemptsOf(without), ["image: no-tool, machine"]);
      assert.match(without.environment!.notes.join(), /podman pull localhost\/base/);
      await shell(
        `mkdir base; cp --parents -L /bin/sh /bin/bash $(ldd /bin/bash | grep -o '[[:space:]]/[^ ]*') base
      tar -C base -cf base.tar . && podman import -q base.tar localhost/base`,
        folder.root,
        { ...user.caller, ...variables },
      );
      const built = await user.build(files, { variables });
      assert.deepEqual(attemptsOf(built), ["image"], JSON.stringify(built.attempts));
      assert.match(await built.run("bash /own/run.sh"), /^\/own:\/bin:/);
    } finally {
      Deno.removeSync(state, { recursive: true });
    }
  },
);

testWith("git", "a clone is dated by its last commit, whatever its settings say", async () => {
  using clone = scratch();
  assert.equal(await lastCommitDay(clone.root), undefined);
  await shell(
    `git init -q; git -c user.name=a -c user.email=a@example.org commit -q --allow-empty -m a --date 2021-02-03T12:00
    git gc -q; echo '[broken' >>.git/config`,
    clone.root,
  );
  assert.equal(await lastCommitDay(clone.root), "2021-02-03");
});
