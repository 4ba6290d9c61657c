/* Pauses the game for good, as a script does that waits for the player to answer. */
class Pausing extends GSController {
	function Save() { return {}; }
}

function Pausing::Start()
{
	this.Sleep(20);
	GSGame.Pause();
	while (true) this.Sleep(1000);
}
