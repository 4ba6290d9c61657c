class BuilderInfo extends AIInfo {
	function GetName()        { return "Builder"; }
	function GetShortName()   { return "T3DB"; }
	function GetAuthor()      { return "The OpenTTD 3D project"; }
	function GetDescription() { return "Keeps building small bus and train services, for the desync test."; }
	function GetDate()        { return "2027-01-01"; }
	function GetVersion()     { return 1; }
	function GetAPIVersion()  { return "14"; }
	function CreateInstance() { return "Builder"; }
}

RegisterAI(BuilderInfo());
